package dev.graphloom.app.cli;

import dev.graphloom.internal.diagnostic.UsageException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code graphloom completion}. */
@Command(
    name = "completion",
    description = "Print the script that completes commands and options in bash and zsh.",
    footer = {"", "Examples:", "  source <(graphloom completion)"})
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class CompletionCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "bash|zsh", arity = "0..1", description = "One script serves both.")
  private String shell = "bash";

  @Override
  public Integer call() {
    if (!List.of("bash", "zsh").contains(shell)) {
      throw new UsageException("there is completion for bash and zsh, not for " + shell);
    }
    CommandSpec root = spec.root();
    root.subcommands().values().forEach(command -> offerChoices(command.getCommandSpec()));
    spec.commandLine().getOut().print(AutoComplete.bash(root.name(), root.commandLine()));
    return ExitCode.OK;
  }

  /** An option whose help reads {@code a|b} completes to those words. */
  private static void offerChoices(CommandSpec command) {
    for (OptionSpec option : List.copyOf(command.options())) {
      if (option.paramLabel().contains("|")) {
        List<String> choices = List.of(option.paramLabel().split("\\|", -1));
        command.remove(option);
        command.addOption(option.toBuilder().completionCandidates(choices).build());
      }
    }
  }
}
