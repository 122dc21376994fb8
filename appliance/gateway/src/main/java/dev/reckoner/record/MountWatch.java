package dev.reckoner.record;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a recording that is meant for a removable disk from going to the bare mount point, which is
 * a folder on the system's own disk. Its methods may block, and any thread may call them.
 */
final class MountWatch {
  /** Each may be a file system of its own. Desktops mount disks in /run/media. */
  private static final List<Path> SYSTEM_FOLDERS =
      List.of(Path.of("/"), Path.of("/run"), Path.of("/tmp"));

  /** Elsewhere a disk has a drive letter, which goes when it does. */
  private static final boolean HAS_MOUNTS =
      FileSystems.getDefault().supportedFileAttributeViews().contains("unix");

  /** A folder, and where its disk was mounted when it was last used. */
  private record Seen(Path folder, Path mountPoint) {}

  private volatile @Nullable Seen seen;

  /** Throws unless the folder, which need not exist yet, lies on the disk where it belongs. */
  void requireMounted(Path folder, boolean removable) throws IOException {
    if (!HAS_MOUNTS) {
      return;
    }
    if (removable && isOnSystemDisk(folder)) {
      throw new IOException(
          "no disk is mounted there (to use the system's own disk, set record.removable = false)");
    }
    Path mountPoint = mountPoint(folder);
    Seen last = seen;
    if (last != null && last.folder().equals(folder) && !mountPoint.startsWith(last.mountPoint())) {
      throw new IOException("the disk is no longer mounted at " + last.mountPoint());
    }
    seen = new Seen(folder, mountPoint);
  }

  static boolean isOnSystemDisk(Path folder) throws IOException {
    if (!HAS_MOUNTS) {
      return false;
    }
    Object device = device(folder);
    for (Path system : SYSTEM_FOLDERS) {
      if (device(system).equals(device)) {
        return true;
      }
    }
    return false;
  }

  /** Goes by devices, since a service's sandbox makes mounts of plain folders too. */
  private static Path mountPoint(Path folder) throws IOException {
    Object device = device(folder);
    Path top = folder;
    while (top.getParent() != null && device(top.getParent()).equals(device)) {
      top = top.getParent();
    }
    return top;
  }

  /** The device that holds the path, or that would hold it if it were made. */
  private static Object device(Path path) throws IOException {
    try {
      return Files.getAttribute(path, "unix:dev");
    } catch (NoSuchFileException e) {
      return device(requireNonNull(path.getParent()));
    }
  }
}
