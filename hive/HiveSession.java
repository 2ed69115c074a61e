import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.PrintStream;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Objects;
import java.util.Scanner;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/**
 * Runs statements in one HiveServer2 session, at the address in HIVE_URL. Each comes on standard input, ended by a NUL.
 * Its response is the column names and then each row, as one JSON array per line, and then a line with only a NUL. The
 * first failure ends the program, with Hive's message as a last line that starts with a NUL.
 */
public final class HiveSession {
  private static final int FETCH_ROWS = 10_000;
  private static final Pattern NEEDS_ESCAPE = Pattern.compile("[\\p{Cntrl}\"\\\\]");

  public static void main(String[] arguments) {
    var out = new PrintStream(new BufferedOutputStream(System.out), false, UTF_8);
    // Output from libraries must not become part of a response.
    System.setOut(System.err);
    // HiveServer2 stops a session's work when its client goes, so a killed run leaves no query running.
    ProcessHandle.current().parent().ifPresent(parent -> parent.onExit().thenRun(() -> System.exit(1)));

    var statements = new Scanner(System.in, UTF_8).useDelimiter("\0");
    try (Connection connection = connect(); Statement statement = connection.createStatement()) {
      statement.setFetchSize(FETCH_ROWS);
      while (statements.hasNext()) {
        if (statement.execute(statements.next())) printRows(statement.getResultSet(), out);
        out.print("\0\n");
        out.flush();
      }
    } catch (SQLException error) {
      out.print("\0" + error.getMessage() + "\n");
      out.flush();
      System.exit(1);
    }
  }

  private static Connection connect() throws SQLException {
    var env = System.getenv();
    return DriverManager.getConnection(env.get("HIVE_URL"), env.get("HIVE_USER"), env.get("HIVE_PASSWORD"));
  }

  private static void printRows(ResultSet rows, PrintStream out) throws SQLException {
    var columns = rows.getMetaData();
    var cells = new String[columns.getColumnCount()];
    for (int index = 0; index < cells.length; index++) cells[index] = columns.getColumnLabel(index + 1);
    out.print(formatJsonLine(cells));
    while (rows.next()) {
      for (int index = 0; index < cells.length; index++) cells[index] = Objects.toString(rows.getString(index + 1), "");
      out.print(formatJsonLine(cells));
    }
  }

  /** An existing cluster's JDBC driver need not come with a JSON library. */
  private static String formatJsonLine(String[] cells) {
    var line = new StringJoiner("\",\"", "[\"", "\"]\n");
    for (String cell : cells) {
      line.add(NEEDS_ESCAPE.matcher(cell).replaceAll(match -> String.format("\\\\u%04x", (int) match.group().charAt(0))));
    }
    return line.toString();
  }
}
