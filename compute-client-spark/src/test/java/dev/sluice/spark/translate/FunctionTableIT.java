package dev.sluice.spark.translate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

final class FunctionTableIT {
    @Test
    void isWhatTheDocumentationLists() throws IOException {
        StringBuilder table = new StringBuilder("| Group | Pushed |\n|---|---|\n");
        FunctionTable.spellings()
                .forEach((group, spellings) ->
                        table.append("| %s | `%s` |\n".formatted(group, String.join("`, `", spellings))));

        assertThat(Files.readString(Checkout.resolve("docs/spark.md"))).contains(table + "\n");
    }
}
