package dev.reckoner.output;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.reckoner.input.BadInputException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.CopyOption;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.tinylog.Logger;

/**
 * Writes a file whole or not at all. The bytes go to a hidden file in the same folder, which takes
 * the real name once they are on the disk. So a full disk, Ctrl-C or a power cut leaves that name
 * as it was.
 */
public final class OutputFile {
  /** Writes a file's bytes, and returns whatever the caller wants to know of them. */
  @FunctionalInterface
  public interface Content<T> {
    T writeTo(OutputStream out) throws IOException;
  }

  private static final String UNFINISHED = ".unfinished";

  /** Linux's own limit. */
  private static final int MAX_LINKS = 40;

  private OutputFile() {}

  /** Makes or replaces the file. A pipe, a device or /dev/stdout gets the bytes as they come. */
  public static <T> T write(Path file, Content<T> content) throws IOException {
    Path target = file.toAbsolutePath();
    for (int links = 0; links <= MAX_LINKS; links++) {
      if (isStream(target)) {
        try (OutputStream out = Files.newOutputStream(file)) {
          return content.writeTo(out);
        }
      }
      if (!Files.isSymbolicLink(target)) {
        return writeAndMove(target, content, StandardCopyOption.ATOMIC_MOVE);
      }
      target = target.resolveSibling(Files.readSymbolicLink(target));
    }
    throw new IOException("too many symbolic links");
  }

  /**
   * As {@link #write}, but it never replaces a file, which may be somebody's only recording, and
   * any failure is a {@link BadInputException}.
   */
  public static <T> T create(Path file, Content<T> content) {
    try {
      if (isStream(file.toAbsolutePath())) {
        return write(file, content);
      }
      if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
        throw new FileAlreadyExistsException(file.toString());
      }
      // A plain move fails if the name has been taken in the meantime.
      return writeAndMove(file.toAbsolutePath(), content);
    } catch (FileAlreadyExistsException e) {
      throw new BadInputException(file + ": already exists; remove it or name another file", e);
    } catch (IOException e) {
      throw BadInputException.forFile(file, e);
    }
  }

  /** As {@link #write}, for bytes at hand, with any failure as a {@link BadInputException}. */
  public static void writeBytes(Path file, byte[] bytes) {
    try {
      write(
          file,
          out -> {
            out.write(bytes);
            return bytes.length;
          });
    } catch (IOException e) {
      throw BadInputException.forFile(file, e);
    }
  }

  /** As {@link #writeBytes}, in UTF-8. */
  public static void writeText(Path file, String text) {
    writeBytes(file, text.getBytes(StandardCharsets.UTF_8));
  }

  /** Whether a power cut left this behind, in writing a file whose name has this short prefix. */
  public static boolean isLeftover(String name, String prefix) {
    return name.startsWith("." + prefix) && name.endsWith(UNFINISHED);
  }

  /**
   * /dev/stdout leads to /proc/PID/fd/1, or on macOS to /dev/fd/1. Even where that is a plain file,
   * whoever opened it would not see a replacement.
   */
  private static boolean isStream(Path path) throws IOException {
    if (!Files.exists(path)) {
      return false;
    }
    if (!Files.isRegularFile(path)) {
      return true;
    }
    Path folder = path.resolveSibling(".").toRealPath();
    return folder.startsWith("/proc") || folder.startsWith("/dev/fd");
  }

  private static <T> T writeAndMove(Path file, Content<T> content, CopyOption... move)
      throws IOException {
    boolean exists = Files.exists(file);
    if (exists && !Files.isWritable(file)) {
      throw new AccessDeniedException(file.toString());
    }
    Path unfinished = file.resolveSibling(unfinishedName(file));
    unfinished.toFile().deleteOnExit();
    FileChannel channel = FileChannel.open(unfinished, CREATE_NEW, WRITE);
    try (channel) {
      if (exists) {
        copyAccess(file, unfinished);
      }
      T result = content.writeTo(CloseShieldOutputStream.wrap(Channels.newOutputStream(channel)));
      channel.force(true);
      Files.move(unfinished, file, move);
      // Again, for the new name.
      channel.force(true);
      return result;
    } finally {
      Files.deleteIfExists(unfinished);
    }
  }

  /** It takes only the start of the file's name, which may already be as long as a name can be. */
  private static String unfinishedName(Path file) {
    String start = String.valueOf(file.getFileName()).replaceFirst("(?s)(.{32}).*", "$1");
    return "."
        + start
        + "."
        + Long.toHexString(ThreadLocalRandom.current().nextLong())
        + UNFINISHED;
  }

  /** A private file stays private, and a user's file stays theirs when root replaces it. */
  private static void copyAccess(Path from, Path to) throws IOException {
    PosixFileAttributeView view = Files.getFileAttributeView(to, PosixFileAttributeView.class);
    if (view == null) {
      return;
    }
    PosixFileAttributes old = Files.readAttributes(from, PosixFileAttributes.class);
    try {
      view.setPermissions(old.permissions());
      view.setGroup(old.group());
      view.setOwner(old.owner());
    } catch (FileSystemException e) {
      Logger.debug(e, "only root may give a file away, and a FAT disk keeps no owners");
    }
  }
}
