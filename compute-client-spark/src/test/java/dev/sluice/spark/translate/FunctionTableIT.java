package dev.sluice.spark.translate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import org.junit.jupiter.api.Test;

/** The table in docs/spark.md is generated from the adapter's: -Dsluice.writeDocs writes it anew. */
final class FunctionTableIT {
    @Test
    void isWhatTheDocumentationLists() throws IOException {
        StringBuilder table = new StringBuilder("| Group | Pushed |\n|---|---|\n");
        FunctionTable.spellings()
                .forEach((group, spellings) ->
                        table.append("| %s | `%s` |\n".formatted(group, String.join("`, `", spellings))));

        Path page = Checkout.resolve("docs/spark.md");
        if (Boolean.getBoolean("sluice.writeDocs")) {
            Files.writeString(
                    page,
                    Files.readString(page)
                            .replaceFirst(
                                    "\\| Group \\| Pushed \\|\n(\\|.*\n)+",
                                    Matcher.quoteReplacement(table.toString())));
        }
        assertThat(Files.readString(page))
                .as("Run this test with -Dsluice.writeDocs")
                .contains(table + "\n");
    }
}
