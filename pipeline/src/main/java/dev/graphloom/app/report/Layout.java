package dev.graphloom.app.report;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Places the boxes of a directed graph in rows, after Sugiyama. Every link gets a place of its own
 * in each row that it crosses, and its label takes one of them, so nothing overlaps.
 */
final class Layout {
  private static final double GAP = 18;
  private static final double ROW_GAP = 38;
  private static final int SWEEPS = 24;

  /** A rectangle; {@code x} and {@code y} are its centre. */
  static final class Box {
    final double width;
    final double height;

    /** Room to keep free on its right. */
    double margin;

    double x;
    double y;

    /** The height of its row. */
    double band;

    final List<Box> above = new ArrayList<>();
    final List<Box> below = new ArrayList<>();
    private int row;
    private double order;

    Box(double width, double height) {
      this.width = width;
      this.height = height;
    }
  }

  /** Joins two different boxes. */
  static final class Link {
    final Box source;
    final Box target;
    final Box label;

    /** From top to bottom, the ends included. */
    final List<Box> route = new ArrayList<>();

    boolean upward;

    Link(Box source, Box target, Box label) {
      this.source = source;
      this.target = target;
      this.label = label;
    }

    private Box upper() {
      return upward ? target : source;
    }

    private Box lower() {
      return upward ? source : target;
    }
  }

  private final List<Box> boxes;
  private final List<Link> links;
  private List<List<Box>> rows = new ArrayList<>();
  private double width;
  private double height;

  /** Sets the position of every box and the route of every link. */
  Layout(List<Box> boxes, List<Link> links) {
    this.boxes = boxes;
    this.links = links;
    rank();
    route();
    untangle();
    place();
  }

  double width() {
    return width;
  }

  double height() {
    return height;
  }

  /** Takes boxes in an order that few links run against; those that do are drawn upward. */
  private void rank() {
    List<Box> order = new ArrayList<>();
    List<Box> left = new ArrayList<>(boxes);
    List<Link> open = new ArrayList<>(links);
    while (!left.isEmpty()) {
      Box next = Collections.min(left, Comparator.comparingDouble(box -> inwardShare(box, open)));
      open.stream().filter(link -> link.target == next).forEach(link -> link.upward = true);
      open.removeIf(link -> link.source == next || link.target == next);
      left.remove(next);
      order.add(next);
    }
    for (Box box : order) {
      box.row = rowsAbove(box).max().orElse(-2) + 2;
    }
    // A box with more links below than above shortens them by moving down.
    Collections.reverse(order);
    for (Box box : order) {
      if (rowsBelow(box).count() > rowsAbove(box).count()) {
        box.row = rowsBelow(box).min().orElseThrow() - 2;
      }
    }
  }

  private static double inwardShare(Box box, List<Link> links) {
    long in = links.stream().filter(link -> link.target == box).count();
    return in / (1.0 + links.stream().filter(link -> link.source == box).count());
  }

  private IntStream rowsAbove(Box box) {
    return links.stream().filter(link -> link.lower() == box).mapToInt(link -> link.upper().row);
  }

  private IntStream rowsBelow(Box box) {
    return links.stream().filter(link -> link.upper() == box).mapToInt(link -> link.lower().row);
  }

  private void route() {
    boxes.forEach(box -> put(box, box.row));
    for (Link link : links) {
      int top = link.upper().row;
      int bottom = link.lower().row;
      int labelRow = top + (bottom - top - 2) / 4 * 2 + 1;
      link.route.add(link.upper());
      for (int row = top + 1; row < bottom; row++) {
        link.route.add(put(row == labelRow ? link.label : new Box(0, 0), row));
      }
      link.route.add(link.lower());
      for (int i = 1; i < link.route.size(); i++) {
        link.route.get(i - 1).below.add(link.route.get(i));
        link.route.get(i).above.add(link.route.get(i - 1));
      }
    }
  }

  private Box put(Box box, int row) {
    while (rows.size() <= row) {
      rows.add(new ArrayList<>());
    }
    box.order = rows.get(row).size();
    rows.get(row).add(box);
    return box;
  }

  /** Sorts each row by where its neighbours are, and keeps the order with the fewest crossings. */
  private void untangle() {
    List<List<Box>> best = rows;
    long fewest = Long.MAX_VALUE;
    // Seeded, so that one ledger always gives one page.
    Random random = new Random(0);
    for (int sweep = 0; sweep < SWEEPS * 8 && fewest > 0; sweep++) {
      boolean down = sweep % 2 == 0;
      if (sweep % 6 == 5) {
        rows.forEach(row -> Collections.shuffle(row, random));
        rows.forEach(Layout::number);
      }
      for (int i = 0; i < rows.size(); i++) {
        List<Box> row = rows.get(down ? i : rows.size() - 1 - i);
        for (Box box : row) {
          List<Box> neighbours = down ? box.above : box.below;
          box.order = neighbours.stream().mapToDouble(one -> one.order).average().orElse(box.order);
        }
        row.sort(Comparator.comparingDouble(box -> box.order));
        number(row);
      }
      long crossings = rows.stream().mapToLong(Layout::crossings).sum();
      if (crossings < fewest) {
        fewest = crossings;
        best = rows.stream().map(List::copyOf).toList();
      }
    }
    rows = best;
  }

  private static void number(List<Box> row) {
    for (int i = 0; i < row.size(); i++) {
      row.get(i).order = i;
    }
  }

  private static long crossings(List<Box> row) {
    long crossings = 0;
    List<Box> reached = new ArrayList<>();
    for (Box box : row) {
      for (Box end : box.below) {
        for (Box earlier : reached) {
          crossings += earlier.order > end.order ? 1 : 0;
        }
      }
      reached.addAll(box.below);
    }
    return crossings;
  }

  private void place() {
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
      rows.forEach(Layout::align);
    }
    List<Box> all = rows.stream().flatMap(List::stream).toList();
    double left = all.stream().mapToDouble(box -> box.x - box.width / 2).min().orElse(0) - GAP / 2;
    height = GAP / 2;
    for (List<Box> row : rows) {
      double band = row.stream().mapToDouble(box -> box.height).max().orElse(0);
      for (Box box : row) {
        box.x -= left;
        box.y = height + band / 2;
        box.band = band;
        width = Math.max(width, box.x + box.width / 2 + box.margin + GAP / 2);
      }
      height += band + ROW_GAP;
    }
    height += GAP / 2 - ROW_GAP;
  }

  /** Moves boxes as near their neighbours as their order allows: those that collide move as one. */
  private static void align(List<Box> row) {
    record Run(int first, int size, double sum) {
      double shift() {
        return sum / size;
      }
    }
    double[] offsets = new double[row.size()];
    Deque<Run> runs = new ArrayDeque<>();
    double edge = 0;
    for (int i = 0; i < row.size(); i++) {
      Box box = row.get(i);
      offsets[i] = edge + box.width / 2;
      edge += box.width + box.margin + GAP;
      double wanted =
          Stream.concat(box.above.stream(), box.below.stream())
              .mapToDouble(neighbour -> neighbour.x)
              .average()
              .orElse(0);
      Run run = new Run(i, 1, wanted - offsets[i]);
      while (!runs.isEmpty() && runs.getLast().shift() > run.shift()) {
        Run before = runs.removeLast();
        run = new Run(before.first(), before.size() + run.size(), before.sum() + run.sum());
      }
      runs.add(run);
    }
    for (Run run : runs) {
      for (int i = run.first(); i < run.first() + run.size(); i++) {
        row.get(i).x = run.shift() + offsets[i];
      }
    }
  }
}
