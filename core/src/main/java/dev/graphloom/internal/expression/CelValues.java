package dev.graphloom.internal.expression;

import dev.cel.common.types.CelType;
import dev.cel.common.types.SimpleType;
import dev.cel.common.values.CelByteString;
import dev.cel.common.values.CelValue;
import dev.cel.common.values.NullValue;
import dev.cel.common.values.SelectableValue;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Values;
import java.math.BigInteger;
import java.time.Instant;
import java.util.AbstractList;
import java.util.AbstractMap;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.RandomAccess;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The values of one evaluation, to and from CEL. Objects and lists are viewed, never copied. */
final class CelValues {
  private boolean readBlank;
  private boolean readDigits;

  /** Whether the evaluation has read something absent, null or empty. */
  boolean readBlank() {
    return readBlank;
  }

  /** Whether it has read a text that may spell a number. */
  boolean readDigits() {
    return readDigits;
  }

  /** The value of a name, or of a field selected from one. */
  Object variable(Value value) {
    return value instanceof Struct || value instanceof Value.Items
        ? new Unopened(value)
        : toCel(value);
  }

  private Object toCel(Value value) {
    readBlank |= value.isBlank();
    if (value instanceof Value.Text text) {
      String content = text.value();
      readDigits |= !content.isEmpty() && Character.isDigit(content.charAt(content.length() - 1));
      return content;
    }
    if (value instanceof Value.Int number) {
      return number.value();
    }
    if (value instanceof Value.Real || value instanceof Value.Decimal) {
      return Values.toDouble(value);
    }
    if (value instanceof Value.Bool flag) {
      return flag.value();
    }
    if (value instanceof Struct struct) {
      return new StructView(struct);
    }
    if (value instanceof Value.Items items) {
      return new ItemsView(items);
    }
    if (value instanceof Value.Bytes bytes) {
      return CelByteString.of(bytes.toArray());
    }
    return value.isNull() ? NullValue.NULL_VALUE : value.asText();
  }

  /** Whether it is an object of the record, and not written in the expression. */
  static boolean isData(Map<?, ?> map) {
    return map instanceof StructView;
  }

  static Value fromCel(Object result) {
    if (result instanceof String text) {
      return Value.of(text);
    }
    if (result instanceof Boolean flag) {
      return Value.of(flag.booleanValue());
    }
    if (result instanceof Long number) {
      return Value.of(number.longValue());
    }
    if (result instanceof Double number) {
      return Value.of(number.doubleValue());
    }
    if (result instanceof Number unsigned) {
      return Value.of(new BigInteger(unsigned.toString()));
    }
    if (result instanceof StructView view) {
      return view.struct;
    }
    if (result instanceof Map<?, ?> map) {
      Struct.Builder fields = Struct.builder();
      map.forEach((name, value) -> fields.put(name.toString(), fromCel(value)));
      return fields.build();
    }
    if (result instanceof Collection<?> items) {
      return new Value.Items(items.stream().map(CelValues::fromCel).toList());
    }
    if (result instanceof Optional<?> optional) {
      return optional.map(CelValues::fromCel).orElse(Value.NULL);
    }
    if (result instanceof Instant instant) {
      return new Value.Time(instant);
    }
    if (result instanceof CelByteString bytes) {
      return Value.Bytes.of(bytes.toByteArray());
    }
    return result instanceof NullValue || result instanceof com.google.protobuf.NullValue
        ? Value.NULL
        : Value.of(result.toString());
  }

  /**
   * CEL walks all of a map or list that a name gives it, unless it is one of its own values. Each
   * item of a long list would otherwise pay for its whole {@code parent}.
   */
  @SuppressWarnings("Immutable") // It lives for one evaluation, on one thread.
  private final class Unopened extends CelValue implements SelectableValue<String> {
    private final Value content;

    Unopened(Value content) {
      this.content = content;
    }

    @Override
    public Object value() {
      return toCel(content);
    }

    @Override
    public boolean isZeroValue() {
      return false;
    }

    @Override
    public CelType celType() {
      return SimpleType.DYN;
    }

    @Override
    public Object select(String name) {
      return variable(content instanceof Struct struct ? struct.get(name) : Value.NULL);
    }

    @Override
    public Optional<Object> find(String name) {
      return content instanceof Struct struct && struct.has(name)
          ? Optional.of(select(name))
          : Optional.empty();
    }
  }

  private final class StructView extends AbstractMap<String, Object> {
    private final Struct struct;

    StructView(Struct struct) {
      this.struct = struct;
    }

    @Override
    public boolean containsKey(Object name) {
      return name instanceof String text && struct.has(text);
    }

    @Override
    public @Nullable Object get(Object name) {
      return containsKey(name) ? toCel(struct.get((String) name)) : null;
    }

    @Override
    public int size() {
      return struct.size();
    }

    @Override
    public Set<Map.Entry<String, Object>> entrySet() {
      return IntStream.range(0, struct.size())
          .mapToObj(i -> Map.entry(struct.name(i), toCel(struct.value(i))))
          .collect(Collectors.toCollection(LinkedHashSet::new));
    }
  }

  private final class ItemsView extends AbstractList<Object> implements RandomAccess {
    private final List<Value> values;

    ItemsView(Value.Items items) {
      this.values = items.values();
    }

    @Override
    public Object get(int index) {
      return toCel(values.get(index));
    }

    @Override
    public int size() {
      return values.size();
    }
  }
}
