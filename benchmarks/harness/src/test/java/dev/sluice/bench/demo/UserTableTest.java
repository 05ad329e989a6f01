package dev.sluice.bench.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.sluice.bench.BenchException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UserTableTest {
    @TempDir
    Path data;

    @Test
    void findsDataFilesAndLeavesOutWhatEnginesIgnore() throws IOException {
        create("a b/at=12:30/part", "a b/_id=1/part", "a b/_SUCCESS", "a b/.part.crc", "a b/_temporary/part");
        create(".git/config", "done/_SUCCESS", "loose.parquet");

        List<UserTable> tables = UserTable.in(data);

        assertThat(tables).extracting(UserTable::name).containsExactly("a b");
        assertThat(tables.get(0).files())
                .map(tables.get(0)::pathInTable)
                .containsExactly("_id=1/part", "at=12%3A30/part");
    }

    @Test
    void explainsAMissingFolderAndOneWithoutTables() throws IOException {
        create("loose.parquet");
        assertThatExceptionOfType(BenchException.class)
                .isThrownBy(() -> UserTable.in(data.resolve("absent")))
                .withMessageContaining("there is no folder");
        assertThatExceptionOfType(BenchException.class)
                .isThrownBy(() -> UserTable.in(data))
                .withMessageContaining("Each table is a subfolder");
    }

    private void create(String... files) throws IOException {
        for (String file : files) {
            Files.createDirectories(data.resolve(file).getParent());
            Files.createFile(data.resolve(file));
        }
    }
}
