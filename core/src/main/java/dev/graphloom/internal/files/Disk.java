package dev.graphloom.internal.files;

import static java.util.Objects.requireNonNull;

import dev.graphloom.graph.LoadException;
import dev.graphloom.internal.remote.ObjectStores;
import dev.graphloom.internal.remote.RemotePath;
import dev.graphloom.internal.remote.Requests;
import dev.graphloom.spi.storage.ObjectStore;
import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;

/** File operations that a kill or a power cut leaves either done or undone. */
public final class Disk {
  public static final String DRAFT_SUFFIX = ".tmp";

  private Disk() {}

  /** Writes to a stream. */
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  /** Something that writes files. */
  public interface Work {
    void run() throws IOException;
  }

  /** A path on a disk, or a location such as {@code s3://bucket/folder}. */
  public static Path path(String location) {
    return ObjectStores.isRemote(location) ? RemotePath.of(location) : Path.of(location);
  }

  public static void commit(Path file, byte[] content) {
    commit(file, out -> out.write(content));
  }

  /** Writes a file under another name, syncs it and renames it, creating its folder if need be. */
  public static void commit(Path file, Content content) {
    commit(file, content, false);
  }

  /** As {@link #commit}, for a file that only its owner may read. */
  public static void commitPrivate(Path file, Content content) {
    commit(file, content, true);
  }

  private static void commit(Path file, Content content, boolean ownerOnly) {
    if (file instanceof RemotePath object) {
      upload(object, content);
      return;
    }
    Path folder = requireNonNull(file.toAbsolutePath().getParent());
    Path draft =
        folder.resolve(
            "."
                + file.getFileName()
                + "."
                + Long.toHexString(ThreadLocalRandom.current().nextLong())
                + DRAFT_SUFFIX);
    try {
      createFolder(folder);
      try (FileOutputStream stream = new FileOutputStream(Files.createFile(draft).toFile())) {
        if (ownerOnly) {
          keepToOwner(draft);
        }
        OutputStream out = new BufferedOutputStream(stream, 1 << 16);
        content.writeTo(out);
        out.flush();
        stream.getFD().sync();
      }
      move(draft, file);
    } catch (IOException e) {
      // On a full disk the draft would keep the room that a resume needs.
      draft.toFile().delete();
      throw new LoadException("cannot write " + file + ": " + reason(e), e);
    }
  }

  private static void upload(RemotePath object, Content content) {
    try (ObjectStore.Upload upload = object.upload()) {
      content.writeTo(upload);
      upload.commit();
    } catch (IOException e) {
      throw new LoadException("cannot write " + object + ": " + reason(e), e);
    }
  }

  /** Moves files within one disk or bucket, each from its key to its value. */
  public static void moveAll(Map<Path, Path> moves) throws IOException {
    if (moves.keySet().stream().allMatch(RemotePath.class::isInstance)) {
      Requests.forEach(
          List.copyOf(moves.entrySet()),
          move -> writing(move.getValue(), () -> Files.move(move.getKey(), move.getValue())));
      return;
    }
    for (Map.Entry<Path, Path> move : moves.entrySet()) {
      move(move.getKey(), move.getValue());
    }
  }

  /** Renames a file or folder in one step, for good. */
  public static void move(Path from, Path to) throws IOException {
    Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
    syncFolder(requireNonNull(to.toAbsolutePath().getParent()));
  }

  /** Takes away every right of group and others, where the file system has such rights. */
  public static void keepToOwner(Path path) throws IOException {
    PosixFileAttributeView rights = Files.getFileAttributeView(path, PosixFileAttributeView.class);
    if (rights != null) {
      rights.setPermissions(
          PosixFilePermissions.fromString(Files.isDirectory(path) ? "rwx------" : "rw-------"));
    }
  }

  /** A temporary file of its owner's alone, which goes when it is closed or the process ends. */
  public static FileChannel scratch() throws IOException {
    return FileChannel.open(
        Files.createTempFile("graphloom", null),
        StandardOpenOption.READ,
        StandardOpenOption.WRITE,
        StandardOpenOption.DELETE_ON_CLOSE);
  }

  public static byte[] read(Path file) {
    try {
      return Files.readAllBytes(file);
    } catch (IOException e) {
      throw new LoadException("cannot read " + file + ": " + reason(e), e);
    }
  }

  /** The files of a folder in name order, without hidden ones; none if it does not exist. */
  public static List<Path> list(Path folder) {
    return listAll(folder).stream()
        .filter(file -> !String.valueOf(file.getFileName()).startsWith("."))
        .toList();
  }

  static List<Path> listAll(Path folder) {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files.sorted().toList();
    } catch (IOException e) {
      throw new LoadException("cannot read " + folder + ": " + reason(e), e);
    }
  }

  /** Removes a file or a whole folder, if it exists. */
  public static void remove(Path path) {
    if (path instanceof RemotePath remote) {
      remote.removeAll();
      return;
    }
    if (!Files.exists(path)) {
      return;
    }
    try (Stream<Path> files = Files.walk(path)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.deleteIfExists(file);
      }
    } catch (IOException e) {
      throw new LoadException("cannot remove " + path + ": " + reason(e), e);
    }
  }

  /** Does the work, and words its failure for the user. */
  public static void writing(Object place, Work work) {
    try {
      work.run();
    } catch (IOException e) {
      throw new LoadException("cannot write to " + place + ": " + reason(e), e);
    }
  }

  /** Why a file operation failed, in words. */
  public static String reason(IOException failure) {
    if (failure instanceof NoSuchFileException) {
      return "no such file or folder";
    }
    if (failure instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (failure instanceof FileAlreadyExistsException exists) {
      return exists.getFile() + " is a file, not a folder";
    }
    if (failure instanceof FileSystemException system && system.getReason() != null) {
      return system.getReason();
    }
    return String.valueOf(failure.getMessage());
  }

  private static void createFolder(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      Path parent = requireNonNull(folder.getParent());
      createFolder(parent);
      Files.createDirectories(folder);
      syncFolder(parent);
    }
  }

  /** Windows cannot open a folder, and needs no such step. */
  private static void syncFolder(Path folder) throws IOException {
    if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      try (FileChannel channel = FileChannel.open(folder)) {
        channel.force(true);
      }
    }
  }
}
