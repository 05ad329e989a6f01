package dev.sluice.bench.report;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The JSON that {@code --out} writes. */
public record Report(
        Map<String, Object> options, Environment environment, List<LinkSummary> links, List<QueryFigures> queries) {

    public boolean passed() {
        return queries.stream().allMatch(query -> query.sameResult() && query.failedTasks() == 0);
    }

    public void write(Path file) throws IOException {
        ObjectMapper json = new ObjectMapper().setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE);
        Files.writeString(file, json.writerWithDefaultPrettyPrinter().writeValueAsString(this) + "\n");
    }
}
