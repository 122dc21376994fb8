package dev.reckoner.sim.watch.monitor;

import dev.reckoner.input.BadInputException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteJDBCLoader;
import org.tinylog.Logger;

/**
 * An SQLite database that one process has to itself. Once it is open, a failure is reported and not
 * thrown, since a full disk must not stop the live page. One thread at a time may call.
 */
final class Database implements AutoCloseable {
  interface RowReader<T> {
    T read(ResultSet row) throws SQLException;
  }

  /** The file is sound, but of another version's format. */
  static final class OtherFormatException extends SQLException {
    OtherFormatException(int found, int wanted) {
      super("it has format " + found + ", and this version reads only format " + wanted);
    }
  }

  private final Connection connection;
  private final Map<String, PreparedStatement> statements = new HashMap<>();
  private String failure = "";
  private boolean failedSinceCommit;

  private Database(Connection connection) {
    this.connection = connection;
  }

  /** Opens or makes the database. An existing one of another format is left as it is. */
  static Database open(String address, int format, String schema) throws SQLException {
    loadLibrary();
    SQLiteConfig config = new SQLiteConfig();
    config.setBusyTimeout(0);
    config.setGetGeneratedKeys(false);
    Connection connection = config.createConnection("jdbc:sqlite:" + address);
    try (Statement statement = connection.createStatement()) {
      statement.execute("PRAGMA locking_mode = EXCLUSIVE");
      int found = statement.executeQuery("PRAGMA user_version").getInt(1);
      if (found != 0 && found != format) {
        throw new OtherFormatException(found, format);
      }
      statement.executeUpdate(
          "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA journal_size_limit = 8000000");
      connection.setAutoCommit(false);
      statement.executeUpdate((found == 0 ? schema : "") + "PRAGMA user_version = " + format);
      connection.commit();
      return new Database(connection);
    } catch (SQLException e) {
      connection.close();
      throw e;
    }
  }

  private static void loadLibrary() {
    try {
      SQLiteJDBCLoader.initialize();
    } catch (Exception e) {
      throw new BadInputException(
          "SQLite cannot load from the temporary folder, which may be read-only or noexec; name another with JAVA_OPTS=-Dorg.sqlite.tmpdir=FOLDER",
          e);
    }
  }

  /** Returns how many rows it changed. */
  int update(String sql, Object... values) {
    try {
      return prepared(sql, values).executeUpdate();
    } catch (SQLException e) {
      fail(e);
      return 0;
    }
  }

  <T> List<T> query(String sql, RowReader<T> reader, Object... values) {
    List<T> results = new ArrayList<>();
    try (ResultSet rows = prepared(sql, values).executeQuery()) {
      while (rows.next()) {
        results.add(reader.read(rows));
      }
    } catch (SQLException e) {
      fail(e);
    }
    return results;
  }

  private PreparedStatement prepared(String sql, Object[] values) throws SQLException {
    PreparedStatement statement = statements.get(sql);
    if (statement == null) {
      statement = connection.prepareStatement(sql);
      statements.put(sql, statement);
    }
    for (int i = 0; i < values.length; i++) {
      statement.setObject(i + 1, values[i]);
    }
    return statement;
  }

  /** After this, the changes so far survive the death of the process. */
  void commit() {
    try {
      connection.commit();
      failure = failedSinceCommit ? failure : "";
    } catch (SQLException e) {
      fail(e);
    }
    failedSinceCommit = false;
  }

  /** Why changes are being lost; or empty. */
  String failure() {
    return failure;
  }

  private void fail(SQLException cause) {
    if (failure.isEmpty()) {
      failure = String.valueOf(cause.getMessage());
      Logger.warn("the history cannot be kept: {}", failure);
    }
    failedSinceCommit = true;
    // The driver cannot run a statement again once it has failed, and SQLite may have ended the
    // transaction without the driver's knowledge.
    try (Statement statement = connection.createStatement()) {
      for (PreparedStatement used : statements.values()) {
        used.close();
      }
      statement.execute("BEGIN");
    } catch (SQLException stillOpen) {
      Logger.debug("beginning again: {}", stillOpen.getMessage());
    }
    statements.clear();
  }

  @Override
  public void close() {
    commit();
    try {
      connection.close();
    } catch (SQLException e) {
      fail(e);
    }
  }
}
