package dev.graphloom.internal.store;

import dev.graphloom.internal.diagnostic.UsageException;
import java.io.Serializable;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How a load treats its target.
 *
 * @param database null for the manifest's, or else the account's home database
 * @param credentials null for no authentication
 * @param rowsPerSecond for all writers together; zero for no limit
 * @param transactionTimeout of each transaction that writes elements
 * @param createSchema false only verifies the constraints
 * @param maxDeletes null for a fifth of what a sync covers
 */
public record WriteOptions(
    @Nullable String database,
    @Nullable Credentials credentials,
    int writers,
    int batchRows,
    long rowsPerSecond,
    Duration transactionTimeout,
    boolean createSchema,
    boolean clear,
    boolean sync,
    @Nullable Long maxDeletes,
    boolean dryRun)
    implements Serializable {
  /** With the credentials that this process has in its environment. */
  public static final WriteOptions DEFAULT =
      new WriteOptions(
          null,
          Credentials.fromEnvironment(),
          1,
          10_000,
          0,
          Duration.ofMinutes(5),
          true,
          false,
          false,
          null,
          false);

  public WriteOptions {
    require(database == null || !database.isBlank(), "--database needs a name");
    require(writers >= 1, "--writers must be at least 1");
    require(batchRows >= 1, "--batch-rows must be at least 1");
    require(rowsPerSecond >= 0, "--rows-per-second cannot be negative");
    require(transactionTimeout.toMillis() > 0, "--transaction-timeout must be more than 0");
    require(maxDeletes == null || maxDeletes >= 0, "--max-deletes cannot be negative");
  }

  public WriteOptions withDatabase(@Nullable String database) {
    return new WriteOptions(
        database,
        credentials,
        writers,
        batchRows,
        rowsPerSecond,
        transactionTimeout,
        createSchema,
        clear,
        sync,
        maxDeletes,
        dryRun);
  }

  public WriteOptions withCredentials(@Nullable Credentials credentials) {
    return new WriteOptions(
        database,
        credentials,
        writers,
        batchRows,
        rowsPerSecond,
        transactionTimeout,
        createSchema,
        clear,
        sync,
        maxDeletes,
        dryRun);
  }

  public WriteOptions withWriters(int writers) {
    return new WriteOptions(
        database,
        credentials,
        writers,
        batchRows,
        rowsPerSecond,
        transactionTimeout,
        createSchema,
        clear,
        sync,
        maxDeletes,
        dryRun);
  }

  public WriteOptions withBatchRows(int batchRows) {
    return new WriteOptions(
        database,
        credentials,
        writers,
        batchRows,
        rowsPerSecond,
        transactionTimeout,
        createSchema,
        clear,
        sync,
        maxDeletes,
        dryRun);
  }

  public WriteOptions withRowsPerSecond(long rowsPerSecond) {
    return new WriteOptions(
        database,
        credentials,
        writers,
        batchRows,
        rowsPerSecond,
        transactionTimeout,
        createSchema,
        clear,
        sync,
        maxDeletes,
        dryRun);
  }

  public WriteOptions withTransactionTimeout(Duration transactionTimeout) {
    return new WriteOptions(
        database,
        credentials,
        writers,
        batchRows,
        rowsPerSecond,
        transactionTimeout,
        createSchema,
        clear,
        sync,
        maxDeletes,
        dryRun);
  }

  public WriteOptions withCreateSchema(boolean createSchema) {
    return new WriteOptions(
        database,
        credentials,
        writers,
        batchRows,
        rowsPerSecond,
        transactionTimeout,
        createSchema,
        clear,
        sync,
        maxDeletes,
        dryRun);
  }

  public WriteOptions withClear(boolean clear) {
    return new WriteOptions(
        database,
        credentials,
        writers,
        batchRows,
        rowsPerSecond,
        transactionTimeout,
        createSchema,
        clear,
        sync,
        maxDeletes,
        dryRun);
  }

  public WriteOptions withSync(boolean sync) {
    return new WriteOptions(
        database,
        credentials,
        writers,
        batchRows,
        rowsPerSecond,
        transactionTimeout,
        createSchema,
        clear,
        sync,
        maxDeletes,
        dryRun);
  }

  public WriteOptions withMaxDeletes(@Nullable Long maxDeletes) {
    return new WriteOptions(
        database,
        credentials,
        writers,
        batchRows,
        rowsPerSecond,
        transactionTimeout,
        createSchema,
        clear,
        sync,
        maxDeletes,
        dryRun);
  }

  public WriteOptions withDryRun(boolean dryRun) {
    return new WriteOptions(
        database,
        credentials,
        writers,
        batchRows,
        rowsPerSecond,
        transactionTimeout,
        createSchema,
        clear,
        sync,
        maxDeletes,
        dryRun);
  }

  private static void require(boolean holds, String message) {
    if (!holds) {
      throw new UsageException(message);
    }
  }
}
