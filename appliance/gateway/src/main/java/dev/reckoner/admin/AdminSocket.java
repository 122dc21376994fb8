package dev.reckoner.admin;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where the admin socket is, when the configuration does not say. */
public final class AdminSocket {
  /** The service's, in the folder that systemd makes for it. */
  private static final Path SYSTEM_FOLDER = Path.of("/run/reckoner");

  private static final Path SYSTEM = SYSTEM_FOLDER.resolve("admin");

  private static final String USER = System.getProperty("user.name");
  private static final Path TEMPORARY = Path.of(System.getProperty("java.io.tmpdir"));

  /** On Linux, any user can write here, even where every disk is read-only. */
  private static final Path MEMORY = Path.of("/dev/shm");

  private AdminSocket() {}

  /** The path to listen on, with its folder made. */
  static Path forServer(@Nullable Path configured) throws IOException {
    if (configured != null) {
      Files.createDirectories(configured.toAbsolutePath().resolveSibling(".").normalize());
      return configured;
    }
    if (Files.isWritable(SYSTEM_FOLDER)) {
      return SYSTEM;
    }
    Path socket =
        personal(!Files.isWritable(TEMPORARY) && Files.isWritable(MEMORY) ? MEMORY : TEMPORARY);
    Path folder = requireNonNull(socket.getParent());
    Files.createDirectories(folder);
    // Anybody can make a folder there, and only its owner can close it to others.
    if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      if (Files.isSymbolicLink(folder)
          || (USER.equals("root") && !Files.getOwner(folder).getName().equals(USER))) {
        throw new IOException(folder + " belongs to another user");
      }
      Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
    }
    return socket;
  }

  /** The paths on which to look for a running box, in order. */
  static List<Path> forClient(@Nullable Path configured) {
    if (configured != null) {
      return List.of(configured);
    }
    List<Path> paths = new ArrayList<>();
    if (Files.exists(personal(MEMORY))) {
      paths.add(personal(MEMORY));
    }
    paths.add(personal(TEMPORARY));
    if (Files.isDirectory(SYSTEM_FOLDER)) {
      paths.add(SYSTEM);
    }
    return paths;
  }

  private static Path personal(Path sharedFolder) {
    return sharedFolder.resolve("reckoner-" + USER).resolve("admin");
  }
}
