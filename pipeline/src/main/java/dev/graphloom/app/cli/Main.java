package dev.graphloom.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.graphloom.app.runner.MemoryWatch;
import dev.graphloom.app.runner.Runners;
import dev.graphloom.internal.diagnostic.Printable;
import dev.graphloom.internal.diagnostic.UsageException;
import dev.graphloom.internal.files.Disk;
import dev.graphloom.internal.orchestration.InvalidManifestException;
import dev.graphloom.internal.orchestration.Problems;
import java.io.BufferedWriter;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.logging.ConsoleHandler;
import java.util.logging.Level;
import java.util.logging.LogManager;
import java.util.logging.Logger;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The command line. Results go to standard output, progress and problems to standard error. */
@Command(
    name = "graphloom",
    description = "Turns JSON, CSV, XML, Parquet and SQL records into a property graph.",
    versionProvider = Main.Version.class,
    footer = {
      "",
      "Examples:",
      "  graphloom init orders.json --output manifest.yaml",
      "  graphloom load manifest.yaml --dry-run",
      "  graphloom load manifest.yaml --to bolt://localhost:7687"
    })
public final class Main {
  private static final List<Class<?>> COMMANDS =
      List.of(
          InitCommand.class,
          ValidateCommand.class,
          ExplainCommand.class,
          DiagramCommand.class,
          TestCommand.class,
          LoadCommand.class,
          FollowCommand.class,
          StatusCommand.class,
          StateCommand.class,
          QueryCommand.class,
          ServeCommand.class,
          SchemaCommand.class,
          CompletionCommand.class);

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show the version.")
  boolean version;

  @Option(
      names = {"-v", "--verbose"},
      scope = ScopeType.INHERIT,
      description = "Show the frameworks' logs, and stack traces.")
  boolean verbose;

  private Main() {}

  public static void main(String[] args) {
    MemoryWatch.begin(ExitCode.FAILED, Terminal.lineStart() + "error: ");
    if (args.length > 1 && args[0].equals("load")) {
      Runners.warmUp();
    }
    System.exit(run(args, writer(System.out), writer(System.err)));
  }

  /** Runs one command and returns its exit code. */
  public static int run(String[] args, PrintWriter out, PrintWriter err) {
    Main main = new Main();
    CommandLine commands = new CommandLine(main);
    needed(args).forEach(commands::addSubcommand);
    commands
        .setOut(out)
        .setErr(err)
        .setExpandAtFiles(false)
        .registerConverter(Path.class, Main::path)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setUsageHelpWidth(100)
        .setExecutionStrategy(main::execute)
        .setParameterExceptionHandler((problem, arguments) -> misused(problem, err))
        .setExecutionExceptionHandler((failure, command, parsed) -> main.failed(failure, err));
    try {
      return commands.execute(args);
    } catch (OutOfMemoryError | StackOverflowError e) {
      return main.failed(e, err);
    } finally {
      out.flush();
      err.flush();
    }
  }

  /** Describing every command to picocli would delay each load by a tenth of a second. */
  private static List<Class<?>> needed(String[] args) {
    return args.length > 0 && args[0].equals("load") ? List.of(LoadCommand.class) : COMMANDS;
  }

  /** Whether {@code --verbose} was given to this command or before it. */
  static boolean isVerbose(CommandLine.Model.CommandSpec spec) {
    return spec.root().userObject() instanceof Main main && main.verbose;
  }

  private int execute(CommandLine.ParseResult parsed) {
    LogManager.getLogManager().reset();
    Logger.getLogger("").setLevel(verbose ? Level.INFO : Level.OFF);
    if (verbose) {
      Logger.getLogger("").addHandler(new ConsoleHandler());
    }
    if (!parsed.hasSubcommand() && !help && !version) {
      CommandLine commands = parsed.commandSpec().commandLine();
      commands.usage(commands.getErr());
      return ExitCode.BAD_USAGE;
    }
    return new CommandLine.RunLast().execute(parsed);
  }

  private static int misused(ParameterException problem, PrintWriter err) {
    String message = String.valueOf(problem.getMessage());
    if (problem instanceof UnmatchedArgumentException unmatched && unmatched.isUnknownOption()) {
      // Without its value, which may be a password.
      message = "unknown option `" + unmatched.getUnmatched().get(0).split("=", 2)[0] + "`";
    }
    err.println("error: " + Printable.lines(message));
    UnmatchedArgumentException.printSuggestions(problem, err);
    err.println("See `" + problem.getCommandLine().getCommandSpec().qualifiedName() + " --help`.");
    return ExitCode.BAD_USAGE;
  }

  private int failed(Throwable failure, PrintWriter err) {
    if (failure instanceof InvalidManifestException) {
      err.println(failure.getMessage());
      return ExitCode.BAD_USAGE;
    }
    err.println("error: " + Printable.lines(Problems.describe(failure)));
    if (verbose) {
      failure.printStackTrace(err);
    }
    return failure instanceof UsageException ? ExitCode.BAD_USAGE : ExitCode.FAILED;
  }

  private static Path path(String argument) {
    try {
      return Disk.path(argument);
    } catch (UsageException e) {
      // Of any other exception, picocli repeats the argument.
      throw new CommandLine.TypeConversionException(e.getMessage());
    }
  }

  private static PrintWriter writer(OutputStream stream) {
    return new PrintWriter(new BufferedWriter(new OutputStreamWriter(stream, UTF_8)), true);
  }

  /** The version in the jar's manifest. */
  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = Main.class.getPackage().getImplementationVersion();
      return new String[] {"graphloom " + Objects.requireNonNullElse(version, "(unpackaged)")};
    }
  }
}
