package dev.graphloom.internal.merge;

import dev.graphloom.graph.Identity;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Values;
import dev.graphloom.internal.expand.MadeEdge;
import dev.graphloom.internal.plan.Step;
import dev.graphloom.internal.plan.VertexType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The vertices that are offered under one loose key, and what a question finds among them. */
public final class Directory {
  static final String NO_SUCH_KEY = "no vertex has the key";
  static final String OTHER_TYPE = "the key exists under another type, ";
  static final String OWN_IDENTITY = "the key is the identity of a vertex, not its secondary key";

  public static final Comparator<Identity> AS_TEXT =
      (a, b) -> {
        int order = 0;
        for (int i = 0; order == 0 && i < a.key().size(); i++) {
          order = Values.compareText(a.key().value(i).asText(), b.key().value(i).asText());
        }
        return order;
      };

  private static final Answer.Explanation UNKNOWN =
      new Answer.Explanation(Answer.Closeness.NONE, NO_SUCH_KEY, "");

  private final int mostListed;
  private final Map<Exact, Matches> loaded = new LinkedHashMap<>(4);
  private final Map<Exact, Matches> anywhere = new LinkedHashMap<>(4);
  private final Map<Exact, Identity> created = new HashMap<>(2);

  private final Set<Exact> sought = new HashSet<>(2);

  /** The first offer of each type and key, which is all that an explanation needs. */
  private final List<Offer> examples = new ArrayList<>(2);

  /** Nearly all questions of a group are alike. */
  private @Nullable Asked last;

  private record Asked(MadeEdge.Wanted key, Step.Search search, Answer answer) {}

  private record Exact(int type, int key, List<Value> values) {
    static Exact of(MadeEdge.Wanted wanted) {
      Value[] values = new Value[wanted.values().size()];
      Arrays.setAll(values, i -> Values.canonical(wanted.values().value(i)));
      return new Exact(wanted.type().index(), wanted.key(), Arrays.asList(values));
    }

    // Written out, because the generated ones are slow until the JIT compiler has caught up.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Exact that
          && type == that.type
          && key == that.key
          && values.equals(that.values);
    }

    @Override
    public int hashCode() {
      return 31 * (31 * type + key) + values.hashCode();
    }
  }

  private final class Matches {
    private final List<Identity> listed = new ArrayList<>(1);
    private long count;
    private @Nullable Answer answer;

    void add(Identity vertex) {
      listed.add(vertex);
      if (++count > mostListed) {
        Identity lowest = Collections.min(listed, AS_TEXT);
        listed.clear();
        listed.add(lowest);
      }
    }

    Answer answer() {
      if (answer == null) {
        listed.sort(AS_TEXT);
        answer = new Answer(listed, count, null);
      }
      return answer;
    }
  }

  /** Of a key that finds more vertices than this, only the lowest is kept. */
  Directory(int mostListed) {
    this.mostListed = mostListed;
  }

  void add(Offer offer) {
    Exact exact = Exact.of(offer.under());
    anywhere.computeIfAbsent(exact, key -> new Matches()).add(offer.vertex());
    if (!offer.fromStore()) {
      loaded.computeIfAbsent(exact, key -> new Matches()).add(offer.vertex());
    }
    if (examples.isEmpty() || !sameKey(examples.get(examples.size() - 1).under(), offer.under())) {
      examples.add(offer);
    }
  }

  List<Offer> examples() {
    return examples;
  }

  /** From now on the key finds this vertex, though it still counts as a miss. */
  void addCreated(MadeEdge.Wanted key) {
    last = null;
    created.put(Exact.of(key), new Identity(key.type().name(), key.values()));
  }

  Answer find(MadeEdge.Wanted key, Step.Search search) {
    if (last == null
        || last.search() != search
        || !sameKey(last.key(), key)
        || !last.key().values().equals(key.values())) {
      last = new Asked(key, search, search(key, search));
    }
    return last.answer();
  }

  /** Whether stored vertices could change the answer. Says so once for each key. */
  boolean needsStore(MadeEdge.Wanted key, Step.Search search) {
    Answer answer = find(key, search);
    if (answer.explanation() == null
        && loaded.size() == anywhere.size()
        && search != Step.Search.ALWAYS) {
      return false;
    }
    Exact exact = Exact.of(key);
    boolean wantsMore = search == Step.Search.ALWAYS && key.key() != VertexType.PRIMARY;
    return (wantsMore || !loaded.containsKey(exact)) && sought.add(exact);
  }

  private Answer search(MadeEdge.Wanted key, Step.Search search) {
    Exact exact = Exact.of(key);
    boolean orStored =
        search == Step.Search.ALWAYS
            || (search == Step.Search.UNRESOLVED && !loaded.containsKey(exact));
    Matches matches = (orStored ? anywhere : loaded).get(exact);
    if (matches != null) {
      return matches.answer();
    }
    Identity made = created.get(exact);
    return new Answer(
        made == null ? List.of() : List.of(made), made == null ? 0 : 1, explain(key, exact));
  }

  private Answer.Explanation explain(MadeEdge.Wanted key, Exact exact) {
    if (anywhere.containsKey(exact)) {
      return new Answer.Explanation(
          Answer.Closeness.ONLY_STORED,
          "the vertex is only in the store, which `search_store: false` keeps it from searching",
          "");
    }
    Answer.Explanation best = UNKNOWN;
    for (Offer offer : examples) {
      MadeEdge.Wanted under = offer.under();
      if (sameKey(under, key)) {
        return new Answer.Explanation(
            Answer.Closeness.OTHER_SPELLING,
            Answer.SPELLED_OTHERWISE + LooseKeys.difference(key.values(), under.values()),
            under.toString());
      }
      if (best.closeness() == Answer.Closeness.NONE
          && under.key() == VertexType.PRIMARY
          && Exact.of(under).values().equals(exact.values())) {
        boolean sameType = under.type().index() == key.type().index();
        best =
            new Answer.Explanation(
                Answer.Closeness.OTHER_KEY,
                sameType ? OWN_IDENTITY : OTHER_TYPE + under.type().name(),
                under.type().name());
      }
    }
    return best;
  }

  private static boolean sameKey(MadeEdge.Wanted a, MadeEdge.Wanted b) {
    return a.type().index() == b.type().index() && a.key() == b.key();
  }
}
