package dev.graphloom.app.cli;

import dev.graphloom.app.runner.Runners;
import dev.graphloom.internal.deliver.LoadOption;
import dev.graphloom.internal.deliver.Options;
import dev.graphloom.internal.diagnostic.Nearest;
import dev.graphloom.internal.diagnostic.UsageException;
import dev.graphloom.internal.workspace.RunnerChoice;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The flags that follow from the {@link LoadOption}s. */
final class LoadFlags {
  private LoadFlags() {}

  /** A mixin with a flag for each option that has a help. Time is typed in whole seconds. */
  static CommandSpec mixin(Function<LoadOption<?>, @Nullable String> helps) {
    CommandSpec flags = CommandSpec.create();
    for (LoadOption<?> option : LoadOption.about(LoadOption.Topic.values())) {
      String help = helps.apply(option);
      if (help == null) {
        continue;
      }
      OptionSpec.Builder flag = OptionSpec.builder(option.flag()).description(help);
      Object fallback = option.fallback();
      if (option.type() != Boolean.class) {
        flag.paramLabel(option.label())
            .type(option.type() == Duration.class ? Integer.class : option.type())
            .initialValue(
                fallback instanceof Duration time ? (Object) (int) time.toSeconds() : fallback);
      }
      flags.addOption(flag.build());
    }
    return flags;
  }

  /**
   * The base, changed by the flags that were given. A flag that names a place replaces it whole.
   */
  static Options over(Options base, CommandSpec flags) {
    Options options = base;
    List<LoadOption<?>> place = LoadOption.about(LoadOption.Topic.PLACE);
    boolean placed = place.stream().anyMatch(option -> given(option, flags) != null);
    for (LoadOption<?> option : LoadOption.all().toList()) {
      Object value = given(option, flags);
      if (value != null || (placed && place.contains(option))) {
        options = with(options, option, value);
      }
    }
    return options;
  }

  private static <T> Options with(Options options, LoadOption<T> option, @Nullable Object value) {
    return options.with(option, option.type().cast(value));
  }

  /** Null if the flag was not given. */
  static @Nullable Object given(LoadOption<?> option, CommandSpec flags) {
    OptionSpec flag = flags.findOption(option.flag());
    if (flag == null || flag.originalStringValues().isEmpty()) {
      return null;
    }
    Object value = flag.getValue();
    if (value instanceof Boolean on) {
      return on ? Boolean.valueOf(!Objects.equals(option.fallback(), true)) : null;
    }
    return option.type() == Duration.class ? Duration.ofSeconds((Integer) value) : value;
  }

  /** Checks the options at once, and leaves the choice until the input's size is known. */
  static RunnerChoice runners(Options options, List<String> beamArguments, CommandSpec command) {
    try {
      return Runners.choice(
          options.find(LoadOption.RUNNER), options.find(LoadOption.FLINK_MASTER), beamArguments);
    } catch (UsageException refusal) {
      // Whatever is not ours goes to Beam, which cannot know that it was a slip for one of ours.
      String message = String.valueOf(refusal.getMessage());
      throw beamArguments.stream()
          .map(argument -> argument.split("=", 2)[0])
          .filter(name -> name.startsWith("-") && message.contains("`" + name + "`"))
          .flatMap(name -> Nearest.to(name, command.optionsMap().keySet()).stream())
          .findFirst()
          .map(meant -> new UsageException(message + "; did you mean " + meant + "?"))
          .orElse(refusal);
    }
  }
}
