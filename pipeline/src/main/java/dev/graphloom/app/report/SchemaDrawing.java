package dev.graphloom.app.report;

import dev.graphloom.app.report.Layout.Box;
import dev.graphloom.app.report.Layout.Link;
import dev.graphloom.internal.diagnostic.Printable;
import dev.graphloom.ledger.Ledger;
import dev.graphloom.ledger.Ledger.Elements;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Draws the types of a load with their counts, as SVG. One arrow serves each pair of types. */
final class SchemaDrawing {
  private static final int MOST_VERTEX_TYPES = 30;
  private static final int MOST_ARROWS = 60;
  private static final int LINES_OF_A_LABEL = 8;
  private static final int NAME_LENGTH = 28;

  // The style sheet sets a fixed-width font, so that text can be measured without a browser.
  private static final double CELL = 7.3;
  private static final double TITLE_CELL = 8.5;
  private static final double LINE = 16;
  private static final double VERTEX_HEIGHT = 48;
  private static final double LOOP = 34;
  private static final double HEAD = 10;

  /** On a narrow screen the drawing shrinks this far, and then scrolls. */
  private static final double SMALLEST_SCALE = 0.7;

  private record Line(String name, String count) {}

  private record Arrow(String source, String target, List<Elements> types) {
    long written() {
      return Figures.sum(types, Elements::written);
    }

    List<Line> lines() {
      int shown = types.size() <= LINES_OF_A_LABEL ? types.size() : LINES_OF_A_LABEL - 1;
      List<Line> lines = new ArrayList<>();
      for (Elements type : types.subList(0, shown)) {
        if (type.relation() != null) {
          lines.add(new Line(name(type.relation()) + " ", Printable.count(type.written())));
        } else if (types.size() == 1 || type.written() > 0) {
          lines.add(
              new Line(types.size() == 1 ? "" : "(unnamed) ", Printable.count(type.written())));
        }
      }
      List<Elements> rest = types.subList(shown, types.size());
      if (!rest.isEmpty()) {
        String count = Printable.count(Figures.sum(rest, Elements::written));
        lines.add(new Line("(" + Printable.count(rest.size()) + " more) ", count));
      }
      return lines;
    }

    Box label() {
      List<Line> lines = lines();
      int cells =
          lines.stream().mapToInt(line -> Width.of(line.name() + line.count())).max().orElse(0);
      return new Box(cells * CELL + 6, lines.size() * LINE + 4);
    }
  }

  private final Markup svg = new Markup();
  private final Map<String, Box> boxes = new LinkedHashMap<>();

  private SchemaDrawing() {}

  static Markup of(Ledger ledger) {
    return ledger.vertices().isEmpty() ? new Markup() : new SchemaDrawing().draw(ledger);
  }

  private Markup draw(Ledger ledger) {
    List<Elements> vertices = largestFirst(ledger.vertices()).limit(MOST_VERTEX_TYPES).toList();
    for (Elements type : vertices) {
      double title = Width.of(name(type.type())) * TITLE_CELL;
      double count = Printable.count(type.written()).length() * CELL;
      boxes.put(type.type(), new Box(Math.max(72, Math.max(title, count)) + 28, VERTEX_HEIGHT));
    }
    List<Arrow> arrows = arrows(ledger);
    Map<Arrow, Link> links = new LinkedHashMap<>();
    for (Arrow arrow : arrows) {
      Box source = box(arrow.source());
      if (arrow.source().equals(arrow.target())) {
        // The row must be as tall as the loop's label, and leave room for it beside the box.
        Box label = arrow.label();
        Box tall = new Box(source.width, Math.max(VERTEX_HEIGHT, label.height));
        tall.margin = LOOP + label.width;
        boxes.put(arrow.source(), tall);
      }
    }
    for (Arrow arrow : arrows) {
      if (!arrow.source().equals(arrow.target())) {
        links.put(arrow, new Link(box(arrow.source()), box(arrow.target()), arrow.label()));
      }
    }
    begin(new Layout(List.copyOf(boxes.values()), List.copyOf(links.values())));
    for (Arrow arrow : arrows) {
      Link link = links.get(arrow);
      if (link == null) {
        loop(arrow);
      } else {
        path(arrow, curve(link), link.upward);
        label(arrow, link.label);
      }
    }
    vertices.forEach(this::vertex);
    svg.close().close();
    long drawn = vertices.size() + Figures.sum(arrows, arrow -> arrow.types().size());
    long left = Figures.types(ledger).count() - drawn;
    if (left > 0) {
      svg.leaf("p.soft", "Not drawn: " + Printable.count(left, "smaller type") + ".");
    }
    return svg;
  }

  private List<Arrow> arrows(Ledger ledger) {
    Map<List<String>, Arrow> byEnds = new LinkedHashMap<>();
    for (Elements type : largestFirst(ledger.edges()).toList()) {
      String source = Objects.requireNonNull(type.source());
      String target = Objects.requireNonNull(type.target());
      if (boxes.containsKey(source) && boxes.containsKey(target)) {
        byEnds
            .computeIfAbsent(
                List.of(source, target), ends -> new Arrow(source, target, new ArrayList<>()))
            .types()
            .add(type);
      }
    }
    return byEnds.values().stream().limit(MOST_ARROWS).toList();
  }

  private void begin(Layout layout) {
    long width = Math.round(layout.width());
    long least = Math.round(width * SMALLEST_SCALE);
    svg.open("div.scroll");
    svg.open(
        "svg",
        "viewBox",
        "0 0 " + width + " " + Math.round(layout.height()),
        "style",
        "max-width:" + width + "px;min-width:" + least + "px",
        "role",
        "img",
        "aria-label",
        "The vertex and edge types with their counts");
    svg.open(
        "marker",
        "id",
        "head",
        "viewBox",
        "0 0 10 10",
        "refX",
        8,
        "refY",
        5,
        "markerUnits",
        "userSpaceOnUse",
        "markerWidth",
        10,
        "markerHeight",
        10,
        "orient",
        "auto-start-reverse");
    svg.leaf("path", "", "d", "M0 0L10 5L0 10z").close();
  }

  /** Straight through each row, and bent only between rows, where nothing stands. */
  private static String curve(Link link) {
    List<Box> route = link.route;
    Box top = route.get(0);
    double x = port(top, top.below, route.get(1));
    double y = top.y + top.band / 2 + (link.upward ? HEAD : 3);
    StringBuilder path = new StringBuilder("M" + point(x, top.y + top.height / 2 + 2));
    path.append("L").append(point(x, y));
    for (int i = 1; i < route.size(); i++) {
      Box box = route.get(i);
      boolean last = i == route.size() - 1;
      double nextX = last ? port(box, box.above, route.get(i - 1)) : box.x;
      double nextY = box.y - box.band / 2 - (last ? HEAD : 0);
      double middle = (y + nextY) / 2;
      path.append("C" + point(x, middle) + point(nextX, middle) + point(nextX, nextY));
      x = nextX;
      y = last ? box.y - box.height / 2 - 2 : box.y + box.band / 2;
      path.append("L").append(point(x, y));
    }
    return path.toString();
  }

  /** Spreads a box's links along its side, in the order of their other ends. */
  private static double port(Box box, List<Box> neighbours, Box neighbour) {
    long before = neighbours.stream().filter(other -> other.x < neighbour.x).count();
    return box.x + box.width * ((before + 0.5) / neighbours.size() - 0.5) * 0.85;
  }

  private void loop(Arrow arrow) {
    Box box = box(arrow.source());
    double side = box.x + box.width / 2;
    double far = side + LOOP * 1.2;
    String path =
        "M" + point(side, box.y - 11) + "C" + point(far, box.y - 24) + point(far, box.y + 24);
    path(arrow, path + point(side + 2, box.y + 11), false);
    Box label = arrow.label();
    label.x = side + LOOP + label.width / 2;
    label.y = box.y;
    label(arrow, label);
  }

  private void path(Arrow arrow, String path, boolean upward) {
    double thickness = 1 + Math.log10(1.0 + arrow.written()) / 5;
    svg.leaf(
        arrow.written() == 0 ? "path.link.empty" : "path.link",
        "",
        "d",
        path,
        "stroke-width",
        number(thickness),
        upward ? "marker-start" : "marker-end",
        "url(#head)");
  }

  private void label(Arrow arrow, Box box) {
    svg.open("g.relation").leaf("title", arrow.source() + " → " + arrow.target());
    rectangle(box, 3);
    double y = box.y - box.height / 2 + LINE - 2;
    for (Line line : arrow.lines()) {
      svg.open("text", "x", number(box.x), "y", number(y));
      svg.text(line.name()).leaf("tspan.count", line.count()).close();
      y += LINE;
    }
    svg.close();
  }

  private void vertex(Elements type) {
    Box box = box(type.type());
    svg.open(type.written() == 0 ? "g.vertex.empty" : "g.vertex").leaf("title", type.type());
    rectangle(box, 8);
    String x = number(box.x);
    svg.leaf("text.name", name(type.type()), "x", x, "y", number(box.y - 3));
    svg.leaf("text.count", Printable.count(type.written()), "x", x, "y", number(box.y + 14))
        .close();
  }

  private void rectangle(Box box, int radius) {
    svg.leaf(
        "rect",
        "",
        "x",
        number(box.x - box.width / 2),
        "y",
        number(box.y - box.height / 2),
        "width",
        number(box.width),
        "height",
        number(box.height),
        "rx",
        radius);
  }

  private Box box(String type) {
    return Objects.requireNonNull(boxes.get(type));
  }

  private static Stream<Elements> largestFirst(List<Elements> types) {
    return types.stream().sorted(Comparator.comparingLong(Elements::written).reversed());
  }

  private static String name(String name) {
    return Printable.shorten(Printable.line(name), NAME_LENGTH);
  }

  private static String point(double x, double y) {
    return number(x) + " " + number(y) + " ";
  }

  private static String number(double value) {
    return String.format(Locale.ROOT, "%.1f", value);
  }
}
