package dev.graphloom.app.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.management.OperatingSystemMXBean;
import dev.graphloom.graph.LoadException;
import dev.graphloom.spi.BulkFill;
import dev.graphloom.spi.Layout;
import dev.graphloom.spi.Table;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.nio.channels.FileChannel;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.atomic.AtomicLong;
import org.neo4j.batchimport.api.Configuration;
import org.neo4j.batchimport.api.IndexConfig;
import org.neo4j.batchimport.api.Monitor;
import org.neo4j.batchimport.api.input.Collector;
import org.neo4j.configuration.Config;
import org.neo4j.internal.batchimport.DefaultAdditionalIds;
import org.neo4j.internal.recordstorage.RecordStorageEngineFactory;
import org.neo4j.io.fs.DefaultFileSystemAbstraction;
import org.neo4j.io.fs.FileSystemAbstraction;
import org.neo4j.io.layout.Neo4jLayout;
import org.neo4j.io.layout.recordstorage.RecordDatabaseLayout;
import org.neo4j.io.pagecache.context.CursorContextFactory;
import org.neo4j.io.pagecache.tracing.PageCacheTracer;
import org.neo4j.kernel.impl.index.schema.IndexImporterFactoryImpl;
import org.neo4j.kernel.impl.scheduler.JobSchedulerFactory;
import org.neo4j.kernel.impl.transaction.log.files.TransactionLogInitializer;
import org.neo4j.logging.internal.NullLogService;
import org.neo4j.memory.EmptyMemoryTracker;
import org.neo4j.scheduler.JobScheduler;

/** Runs Neo4j's offline importer, the one behind {@code neo4j-admin database import}. */
final class OfflineImport {
  private static final Configuration SETTINGS =
      new Configuration() {
        /** The two lookup indexes that every new database has. */
        @Override
        public IndexConfig indexConfig() {
          return IndexConfig.create().withLabelIndex().withRelationshipTypeIndex();
        }

        /** The thread that flushes in the background takes a core from the import. */
        @Override
        public boolean sequentialBackgroundFlushing() {
          return false;
        }
      };

  /** Outside the heap: 24 in {@link NodeIds}, and the importer's own tables. */
  private static final int BYTES_FOR_A_VERTEX = 40;

  private OfflineImport() {}

  /** Past its memory, the system would kill the process without a word. */
  static boolean fitsTheMachine(Layout layout) {
    long memory =
        ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
    // A heap that is allowed the whole machine seldom takes it.
    long left = Math.max(memory - Runtime.getRuntime().maxMemory(), memory / 8);
    return layout.vertices().stream().mapToLong(Table::rows).sum() <= left / 2 / BYTES_FOR_A_VERTEX;
  }

  /** Makes the folder's database, which must not exist, from the prepared blocks. */
  static void run(StoreFolder folder, Layout layout, BulkFill.Contents contents) {
    AtomicLong told = new AtomicLong();
    long total = layout.tables().stream().mapToLong(Table::rows).sum();
    Monitor monitor =
        new Monitor() {
          @Override
          public void percentageCompleted(int percentage) {
            long done = total * percentage / 100;
            contents.advance(done - told.getAndSet(done));
          }
        };
    Config config = EmbeddedServer.config(folder);
    RecordDatabaseLayout database =
        RecordDatabaseLayout.of(Neo4jLayout.of(config), StoreFolder.DATABASE);
    try (FileSystemAbstraction files = new DefaultFileSystemAbstraction();
        JobScheduler scheduler = JobSchedulerFactory.createInitialisedScheduler();
        BlockInput input = new BlockInput(layout, contents)) {
      new RecordStorageEngineFactory()
          .batchImporter(
              database,
              files,
              PageCacheTracer.NULL,
              SETTINGS,
              NullLogService.getInstance(),
              new PrintStream(OutputStream.nullOutputStream(), false, UTF_8),
              false,
              DefaultAdditionalIds.EMPTY,
              config,
              monitor,
              scheduler,
              Collector.STRICT,
              TransactionLogInitializer.getLogFilesInitializer(),
              new IndexImporterFactoryImpl(),
              EmptyMemoryTracker.INSTANCE,
              CursorContextFactory.NULL_CONTEXT_FACTORY)
          .doImport(input);
      shortenLog(database);
    } catch (IOException | RuntimeException e) {
      Throwable root = e;
      while (root.getCause() != null && !(root instanceof LoadException)) {
        root = root.getCause();
      }
      throw new LoadException("cannot import into " + folder.path() + ": " + root.getMessage(), e);
    }
  }

  /**
   * Whatever the settings, the importer pads its log of one empty transaction with 256 MB of zeros.
   */
  private static void shortenLog(RecordDatabaseLayout database) throws IOException {
    try (FileChannel log =
        FileChannel.open(
            database.getTransactionLogsDirectory().resolve("neostore.transaction.db.0"),
            StandardOpenOption.WRITE)) {
      log.truncate(256 << 10);
    }
  }
}
