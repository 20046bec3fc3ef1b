package dev.graphloom.internal.merge;

import dev.graphloom.graph.Identity;
import dev.graphloom.internal.codec.ByteSink;
import dev.graphloom.internal.codec.ByteSource;
import dev.graphloom.internal.codec.Values;
import dev.graphloom.internal.expand.MadeEdge;
import dev.graphloom.internal.expand.Occurrence;
import dev.graphloom.internal.plan.Step;
import java.util.Arrays;
import java.util.List;

/** An edge with an end that its own record cannot settle. */
record OpenEdge(
    Position at, End source, End target, List<MadeEdge.Variant> variants, MadeEdge.Policy policy) {
  private static final int KNOWN = 0;
  private static final int AWAITED = 1;
  private static final int SOUGHT = 2;
  private static final List<Step.Missing> MISSING = List.of(Step.Missing.values());
  private static final List<Step.Ambiguity> AMBIGUITY = List.of(Step.Ambiguity.values());

  static final List<Step.Search> SEARCH = List.of(Step.Search.values());

  sealed interface End {
    /** How many lookups it takes. */
    int questions();
  }

  record Known(Identity vertex) implements End {
    @Override
    public int questions() {
      return 0;
    }

    @Override
    public String toString() {
      return Values.show(vertex);
    }
  }

  /** The vertex at this place in the edge's record, whatever merging makes of it. */
  record Awaited(Identity provisional, int order) implements End {
    @Override
    public int questions() {
      return 1;
    }

    @Override
    public String toString() {
      return Values.show(provisional);
    }
  }

  record Sought(MadeEdge.Reference reference) implements End {
    @Override
    public int questions() {
      return reference.keys().size();
    }

    @Override
    public String toString() {
      return reference.toString();
    }
  }

  static End end(MadeEdge.End made) {
    if (made instanceof MadeEdge.Reference reference) {
      return new Sought(reference);
    }
    Occurrence vertex = ((MadeEdge.Local) made).vertex();
    Identity identity = new Identity(vertex.type().name(), vertex.key());
    return vertex.isProvisional() ? new Awaited(identity, vertex.order()) : new Known(identity);
  }

  int questions() {
    return source.questions() + target.questions();
  }

  void writeTo(Merging merging, ByteSink out) {
    at.writeTo(out);
    writeEnd(merging, source, out);
    writeEnd(merging, target, out);
    out.writeCount(variants.size());
    for (MadeEdge.Variant variant : variants) {
      out.writeCount(variant.type().index());
      merging.codec.writeName(variant.relation(), out);
      merging.codec.writeStruct(variant.properties(), out);
    }
    out.writeByte(MISSING.indexOf(policy.missing()));
    out.writeByte(AMBIGUITY.indexOf(policy.ambiguity()));
    out.writeByte(SEARCH.indexOf(policy.search()));
  }

  static OpenEdge read(Merging merging, ByteSource in) {
    Position at = Position.read(in);
    End source = readEnd(merging, in);
    End target = readEnd(merging, in);
    MadeEdge.Variant[] variants = new MadeEdge.Variant[in.readInt()];
    for (int i = 0; i < variants.length; i++) {
      variants[i] =
          new MadeEdge.Variant(
              merging.schema.edges().get(in.readInt()),
              merging.codec.readOptionalName(in),
              merging.codec.readStruct(in));
    }
    MadeEdge.Policy policy =
        new MadeEdge.Policy(
            MISSING.get(in.readByte()), AMBIGUITY.get(in.readByte()), SEARCH.get(in.readByte()));
    return new OpenEdge(at, source, target, Arrays.asList(variants), policy);
  }

  private static void writeEnd(Merging merging, End end, ByteSink out) {
    if (end instanceof Known known) {
      out.writeByte(KNOWN);
      merging.writeIdentity(known.vertex(), out);
    } else if (end instanceof Awaited awaited) {
      out.writeByte(AWAITED);
      merging.writeIdentity(awaited.provisional(), out);
      out.writeCount(awaited.order());
    } else if (end instanceof Sought sought) {
      out.writeByte(SOUGHT);
      out.writeCount(sought.questions());
      for (MadeEdge.Wanted key : sought.reference().keys()) {
        merging.writeWanted(key, out);
      }
    }
  }

  private static End readEnd(Merging merging, ByteSource in) {
    int kind = in.readByte();
    if (kind != SOUGHT) {
      Identity identity = merging.readIdentity(in);
      return kind == KNOWN ? new Known(identity) : new Awaited(identity, in.readInt());
    }
    MadeEdge.Wanted[] keys = new MadeEdge.Wanted[in.readInt()];
    for (int i = 0; i < keys.length; i++) {
      keys[i] = merging.readWanted(in);
    }
    return new Sought(new MadeEdge.Reference(Arrays.asList(keys)));
  }
}
