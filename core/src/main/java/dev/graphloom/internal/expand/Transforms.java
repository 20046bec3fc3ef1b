package dev.graphloom.internal.expand;

import static java.util.Objects.requireNonNull;

import dev.graphloom.graph.LoadException;
import dev.graphloom.graph.Struct;
import dev.graphloom.graph.Value;
import dev.graphloom.internal.codec.Values;
import dev.graphloom.internal.convert.Rejection;
import dev.graphloom.internal.diagnostic.Printable;
import dev.graphloom.internal.function.Functions;
import dev.graphloom.internal.plan.FieldUse;
import dev.graphloom.internal.plan.Resource;
import dev.graphloom.internal.plan.Step;
import dev.graphloom.spi.ValueFunction;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs renames and calls. Each appends a batch to its level and never edits the record. */
final class Transforms {
  private final Resource resource;
  private final Map<String, ValueFunction> functions;

  Transforms(Resource resource) {
    this.resource = resource;
    this.functions =
        resource.steps(Step.Call.class).findAny().isPresent() ? Functions.available() : Map.of();
  }

  void run(Step.Transform step, Level level, Expansion out) {
    if (step instanceof Step.Rename rename) {
      rename(rename.names(), level);
    } else if (step instanceof Step.Call call) {
      call(call, level, out);
    }
  }

  private void rename(Map<String, String> names, Level level) {
    Struct.Builder outputs = Struct.builder();
    names.forEach(
        (old, name) -> {
          Value value = level.find(old, Batch.START);
          if (value == null && names.size() == 1 && isPlain(level)) {
            value = level.value;
          }
          if (value != null) {
            outputs.put(name, value);
          } else {
            absent(old);
          }
        });
    Struct batch = outputs.build();
    if (!batch.isEmpty()) {
      level.batches.add(new Batch(batch, names.keySet()));
    }
  }

  private void call(Step.Call call, Level level, Expansion out) {
    List<List<Value>> arguments = new ArrayList<>(1);
    for (Step.Call.Group group : call.groups()) {
      List<Value> values =
          call.mode() == Step.Call.Mode.VALUES
              ? inputs(group, level)
              : List.<Value>of(
                  isPlain(level) && !renamesKeys(call) ? level.value : level.view(Batch.START));
      if (values == null) {
        return;
      }
      arguments.add(values);
    }
    Struct.Builder outputs = Struct.builder();
    boolean failed = false;
    try {
      for (int i = 0; i < arguments.size(); i++) {
        apply(call, call.groups().get(i), arguments.get(i), outputs);
      }
    } catch (RuntimeException e) {
      fail(call, arguments, e, out);
      failed = true;
      outputs.build();
      FieldUse.outputs(call).forEach(name -> outputs.put(name, Value.NULL));
    }
    if (resource.onFailedCall() == Resource.FailedCall.TOLERATE_FEW && hasValues(arguments)) {
      out.called(call, failed);
    }
    Struct batch = outputs.build();
    if (call.dress() == null && call.mode() == Step.Call.Mode.VALUES) {
      for (Step.Call.Group group : call.groups()) {
        for (String input : group.inputs()) {
          if (batch.has(input)) {
            level.batches.forEach(earlier -> earlier.replace(input, batch.get(input)));
          }
        }
      }
    }
    level.batches.add(new Batch(batch, Set.of()));
  }

  /** A call that fails for want of a value loses none. */
  private static boolean hasValues(List<List<Value>> arguments) {
    return arguments.stream().anyMatch(group -> group.stream().noneMatch(Value::isBlank));
  }

  /** Null if one is absent. */
  private @Nullable List<Value> inputs(Step.Call.Group group, Level level) {
    List<Value> values = new ArrayList<>(group.inputs().size());
    for (String input : group.inputs()) {
      Value value = level.find(input, Batch.START);
      if (value == null) {
        if (isPlain(level)) {
          return List.of(level.value);
        }
        absent(input);
        return null;
      }
      values.add(value);
    }
    return values.isEmpty() && isPlain(level) ? List.of(level.value) : values;
  }

  private void apply(
      Step.Call call, Step.Call.Group group, List<Value> arguments, Struct.Builder outputs) {
    Step.Call.Mode mode = call.mode();
    if (renamesKeys(call)) {
      renameKeys(call, group.inputs(), (Struct) arguments.get(0), outputs);
      return;
    }
    Value result = invoke(call, arguments);
    Step.Call.Dress dress = call.dress();
    List<String> names = group.outputs();
    if (dress != null) {
      outputs.put(dress.key(), Value.of(group.inputs().get(0))).put(dress.value(), result);
    } else if (mode == Step.Call.Mode.WHOLE_VIEW_TO_BATCH && result instanceof Struct batch) {
      outputs.putAll(batch);
    } else if (result instanceof Value.Items items
        && group.spread()
        && (names.size() > 1 || function(call).returnsTuple())) {
      for (int i = 0; i < Math.min(names.size(), items.values().size()); i++) {
        outputs.put(names.get(i), items.values().get(i));
      }
    } else if (!names.isEmpty()) {
      outputs.put(
          names.get(mode == Step.Call.Mode.WHOLE_VIEW_TO_BATCH ? 0 : names.size() - 1), result);
    }
  }

  static boolean renamesKeys(Step.Call call) {
    return switch (call.mode()) {
      case ALL_KEYS, INCLUDED_KEYS, EXCLUDED_KEYS -> true;
      case VALUES, WHOLE_VIEW, WHOLE_VIEW_TO_BATCH -> false;
    };
  }

  private void renameKeys(
      Step.Call call, List<String> listed, Struct view, Struct.Builder outputs) {
    for (int i = 0; i < view.size(); i++) {
      String name = view.name(i);
      if (call.mode() == Step.Call.Mode.ALL_KEYS
          || listed.contains(name) == (call.mode() == Step.Call.Mode.INCLUDED_KEYS)) {
        name = invoke(call, List.of(Value.of(name))).asText();
      }
      if (outputs.has(name)) {
        throw new IllegalArgumentException("two fields would be named `" + name + "`");
      }
      outputs.put(name, view.value(i));
    }
  }

  private Value invoke(Step.Call call, List<Value> positional) {
    if (call.function() == null) {
      return positional.get(0);
    }
    ValueFunction function = function(call);
    Struct.Builder arguments = call.params().toBuilder();
    for (int i = 0; i < positional.size(); i++) {
      arguments.put(function.parameters().get(i), positional.get(i));
    }
    return requireNonNull(function.apply(arguments.build()), "the function returned nothing");
  }

  private ValueFunction function(Step.Call call) {
    ValueFunction function = functions.get(call.function());
    if (function == null) {
      throw new LoadException(
          "the function " + call.function() + " is not on the class path of this worker");
    }
    return function;
  }

  private void fail(
      Step.Call call, List<List<Value>> arguments, RuntimeException failure, Expansion out) {
    if (failure instanceof LoadException) {
      throw failure;
    }
    Supplier<String> what =
        () ->
            arguments.stream()
                    .flatMap(List::stream)
                    .map(Values::show)
                    .collect(Collectors.joining(", ", "(", "): "))
                + Printable.shorten(
                    Objects.requireNonNullElse(
                        failure.getMessage(), failure.getClass().getSimpleName()),
                    200);
    if (resource.onFailedCall() == Resource.FailedCall.REJECT) {
      throw Rejection.of("failed-call", call.function() + what.get());
    }
    out.failedCall(String.valueOf(call.function()), call.span(), what);
  }

  private void absent(String field) {
    if (resource.failFast()) {
      throw Rejection.of(
          "missing-field", "a transform needs the field `" + field + "`, and `fail_fast` is set");
    }
  }

  private static boolean isPlain(Level level) {
    return !(level.value instanceof Struct);
  }
}
