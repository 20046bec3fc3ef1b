package dev.graphloom.internal.deliver;

import dev.graphloom.graph.LoadException;
import dev.graphloom.internal.codec.Confidential;
import dev.graphloom.internal.remote.ObjectStores;
import dev.graphloom.internal.remote.WebAddress;
import dev.graphloom.internal.workspace.Runner;
import dev.graphloom.spi.Credentials;
import dev.graphloom.spi.storage.StoredObject;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.Set;
import java.util.TreeSet;

/** Keeps secrets out of a job that would cross a network in clear. */
final class JobSecrets extends ObjectOutputStream {
  private final Set<String> found = new TreeSet<>();

  private JobSecrets() throws IOException {
    super(OutputStream.nullOutputStream());
    enableReplaceObject(true);
  }

  /** Fails if a job with this in it must not be sent to the runner. */
  static void check(Serializable carried, Runner runner) {
    runner
        .exposure()
        .ifPresent(
            exposure -> {
              Set<String> secrets = within(carried);
              if (ObjectStores.holdKeys()) {
                secrets.add("the bucket's keys");
              }
              if (!secrets.isEmpty()) {
                throw new LoadException(
                    "the job would carry " + String.join(" and ", secrets) + ", and " + exposure);
              }
            });
  }

  private static Set<String> within(Serializable carried) {
    try (JobSecrets search = new JobSecrets()) {
      search.writeObject(carried);
      return search.found;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  protected Object replaceObject(Object part) {
    if (part instanceof Endpoint target && target.isPlainByChoice()) {
      // Every worker sends that password in clear anyway.
      return target.store();
    } else if (part instanceof Credentials account && !account.password().isEmpty()) {
      found.add("the password of " + account.username());
    } else if (part instanceof StoredObject file
        && file.handle() != null
        && WebAddress.grantsAccess(file.handle())) {
      found.add("the signed address of " + file.location());
    } else if (part instanceof Confidential holder) {
      holder.secret().ifPresent(found::add);
    }
    return part;
  }
}
