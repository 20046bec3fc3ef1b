package dev.graphloom.internal.plan;

import dev.graphloom.internal.diagnostic.Span;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * One kind of record, and what is made of each.
 *
 * @param inferred the edge declarations that inference may apply, by index
 * @param where records that fail it are passed over
 * @param maxRows how many records that pass are loaded
 * @param casts GraFlo's {@code types}: top-level field to Python type
 * @param fieldNames every field name that it can use; CSV headers are matched against these
 */
public record Resource(
    int index,
    String name,
    Steps pipeline,
    List<Integer> inferred,
    Versioning versions,
    Condition where,
    long maxRows,
    boolean dropTrivialFields,
    Map<String, String> casts,
    boolean failFast,
    FailedCall onFailedCall,
    Spelling spelling,
    String encoding,
    List<Connector> connectors,
    List<String> fieldNames,
    Span span)
    implements Serializable {

  /** What a call that fails leads to. */
  public enum FailedCall {
    REJECT,
    /** It gives null, as the manifest asks. */
    TOLERATE,
    /** It gives null, and the gate stops a load in which it fails often. */
    TOLERATE_FEW
  }

  /** Every step of the given kind, at any depth. */
  public <S extends Step> Stream<S> steps(Class<S> kind) {
    return pipeline.levels().flatMap(Steps::own).filter(kind::isInstance).map(kind::cast);
  }

  /**
   * Its {@code where} and {@code deleted_when} as a level that leads to the pipeline. It is not
   * run.
   */
  public Steps filters() {
    List<Step.Descend> tests =
        Stream.concat(Stream.of(where), Stream.ofNullable(versions.deletedWhen()))
            .filter(test -> !test.equals(Condition.ALWAYS))
            .map(
                test ->
                    new Step.Descend(
                        List.of(),
                        false,
                        new Step.Cut.None(),
                        null,
                        pipeline,
                        test,
                        test instanceof Condition.Holds holds ? holds.expression().span() : span))
            .toList();
    return new Steps(
        Steps.FILTERS,
        pipeline.lets(),
        tests,
        List.of(),
        List.of(),
        List.of(),
        List.of(),
        List.of());
  }

  /** Stands among the field names of XML for an element that the manifest looks into. */
  public static String inside(String element) {
    return element + "/";
  }
}
