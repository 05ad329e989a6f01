package dev.sluice.bench.report;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** The JSON that {@code --out} writes. */
public record Report(Map<String, Object> options, Environment environment, Findings findings) {
    public void write(Path file) throws IOException {
        ObjectMapper json = new ObjectMapper().setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE);
        ObjectNode root = json.valueToTree(this);
        root.setAll((ObjectNode) root.remove("findings"));
        Files.writeString(file, root.toPrettyString() + "\n");
    }
}
