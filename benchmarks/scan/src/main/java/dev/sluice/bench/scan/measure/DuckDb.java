package dev.sluice.bench.scan.measure;

import dev.sluice.bench.BenchException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** DuckDB in this process, on one thread and with its caches off. */
public final class DuckDb implements AutoCloseable {
    private final Connection connection;

    public DuckDb() throws SQLException {
        Properties settings = new Properties();
        settings.setProperty("threads", "1");
        settings.setProperty("enable_external_file_cache", "false");
        settings.setProperty("autoinstall_known_extensions", "false");
        // The whole result is then in DuckDB's own vectors when executeQuery returns, and no row has been fetched.
        settings.setProperty("jdbc_stream_results", "false");
        connection = DriverManager.getConnection("jdbc:duckdb:", settings);
    }

    public String version() throws SQLException {
        return "DuckDB " + connection.getMetaData().getDatabaseProductVersion();
    }

    /** Runs a query in which {@code t} stands for the files. */
    public Contender over(List<Path> files, String sql) {
        String query = sql.replace(
                " FROM t",
                files.stream()
                        .map(file -> "'" + file.toString().replace("'", "''") + "'")
                        .collect(Collectors.joining(", ", " FROM read_parquet([", "], hive_partitioning = false)")));
        return () -> {
            try {
                Statement statement = connection.createStatement();
                return new Rows(statement, statement.executeQuery(query));
            } catch (SQLException e) {
                throw failure(e);
            }
        };
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }

    private static BenchException failure(SQLException cause) {
        return new BenchException("DuckDB failed: " + cause.getMessage());
    }

    private record Rows(Statement statement, ResultSet rows) implements Contender.Result {
        @Override
        public void forEachRow(Consumer<List<?>> action) {
            try {
                int width = rows.getMetaData().getColumnCount();
                while (rows.next()) {
                    List<@Nullable Object> row = new ArrayList<>(width);
                    for (int column = 1; column <= width; column++) {
                        row.add(plain(rows.getObject(column)));
                    }
                    action.accept(row);
                }
            } catch (SQLException e) {
                throw failure(e);
            }
        }

        @Override
        public void close() {
            try {
                statement.close();
            } catch (SQLException e) {
                throw failure(e);
            }
        }

        private static @Nullable Object plain(@Nullable Object value) {
            if (value instanceof BigDecimal decimal) {
                return decimal.unscaledValue().longValue();
            }
            if (value instanceof LocalDate date) {
                return date.toEpochDay();
            }
            return value instanceof Number number && !(value instanceof Double) ? (Object) number.longValue() : value;
        }
    }
}
