package dev.sluice.agent.quota;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The tightest limits on this process's control group and the groups above it, in either version of the interface. The
 * JDK rounds a quota up to whole cores and looks at the innermost group only.
 *
 * @param cores infinite if there is no limit
 * @param memory in bytes; infinite if there is no limit
 */
record Cgroup(double cores, double memory) {
    private static final double UNLIMITED = Double.POSITIVE_INFINITY;

    /** Reads {@code proc} and the mounts that it names below this root. What cannot be read sets no limit. */
    static Cgroup read(Path root) {
        double cores = UNLIMITED;
        for (Path group : groups(root, "cpu")) {
            cores = Math.min(cores, quota(lines(group.resolve("cpu.max"))));
            cores = Math.min(
                    cores, quota(lines(group.resolve("cpu.cfs_quota_us"), group.resolve("cpu.cfs_period_us"))));
        }
        double memory = groups(root, "memory").stream()
                .flatMap(group -> Stream.of("memory.max", "memory.high", "memory.limit_in_bytes")
                        .flatMap(name -> lines(group.resolve(name)).stream()))
                .mapToDouble(Cgroup::limit)
                .min()
                .orElse(UNLIMITED);
        return new Cgroup(cores, memory);
    }

    /** The folders of the process's own groups that may have this controller, and of their visible ancestors. */
    private static List<Path> groups(Path root, String controller) {
        List<Path> folders = new ArrayList<>();
        for (String membership : lines(root.resolve("proc/self/cgroup"))) {
            // hierarchy:controllers:path, where version 2 names no controllers.
            String[] fields = membership.split(":", 3);
            boolean unified = fields[1].isEmpty();
            if (!unified && !List.of(fields[1].split(",")).contains(controller)) {
                continue;
            }
            String type = unified ? ".* - cgroup2 .*" : ".* - cgroup .*[ ,]" + controller + "(,.*)?";
            for (String mount : lines(root.resolve("proc/self/mountinfo"))) {
                if (mount.matches(type)) {
                    folders.addAll(foldersDownTo(fields[2], mount, root));
                }
            }
        }
        return List.copyOf(folders);
    }

    /** A mount's fourth field is the group at its top, which in a container is not the root. Its fifth is where it is. */
    private static List<Path> foldersDownTo(String group, String mount, Path root) {
        String[] fields = mount.replace("\\134", "\\").split(" ", -1);
        String top = fields[3].endsWith("/") ? fields[3] : fields[3] + "/";
        if (!(group + "/").startsWith(top)) {
            return List.of();
        }
        Path folder = root.resolve(fields[4].substring(1));
        List<Path> folders = new ArrayList<>(List.of(folder));
        for (String name : (group + "/").substring(top.length()).split("/", -1)) {
            folder = folder.resolve(name);
            folders.add(folder);
        }
        return List.copyOf(folders);
    }

    /** From an allowance and its period, on one line or two. */
    private static double quota(List<String> lines) {
        String[] words = String.join(" ", lines).split(" ", -1);
        return words.length == 2 ? limit(words[0]) / Long.parseLong(words[1]) : UNLIMITED;
    }

    /** No limit is written as {@code max} or {@code -1}. */
    private static double limit(String word) {
        return word.matches("\\d+") ? Double.parseDouble(word) : UNLIMITED;
    }

    private static List<String> lines(Path... files) {
        List<String> lines = new ArrayList<>();
        try {
            for (Path file : files) {
                lines.addAll(Files.readAllLines(file, StandardCharsets.ISO_8859_1));
            }
            return List.copyOf(lines);
        } catch (IOException e) {
            return List.of();
        }
    }
}
