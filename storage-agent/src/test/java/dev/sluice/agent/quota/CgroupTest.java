package dev.sluice.agent.quota;

import static java.lang.Double.POSITIVE_INFINITY;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CgroupTest {
    @TempDir
    Path root;

    @Test
    void versionTwoTakesTheTightestLimitOfAnyAncestor() throws IOException {
        write("proc/self/cgroup", "0::/data.slice/agent.service");
        write("proc/self/mountinfo", "30 24 0:26 / /sys/fs/cgroup rw shared:4 - cgroup2 cgroup2 rw,nsdelegate");
        write("sys/fs/cgroup/data.slice/cpu.max", "25000 50000");
        write("sys/fs/cgroup/data.slice/memory.max", "4000");
        write("sys/fs/cgroup/data.slice/agent.service/cpu.max", "max 100000");
        write("sys/fs/cgroup/data.slice/agent.service/memory.max", "max");
        write("sys/fs/cgroup/data.slice/agent.service/memory.high", "3000");
        write("sys/fs/cgroup/data.slice/other.service/cpu.max", "1000 100000");

        assertThat(Cgroup.read(root)).isEqualTo(new Cgroup(0.5, 3000));
    }

    @Test
    void versionOneFollowsEachControllersOwnHierarchy() throws IOException {
        write("proc/self/cgroup", "5:cpuset:/elsewhere\n4:memory:/a/b\n3:cpu,cpuacct:/c/d\n1:name=systemd:/\n0::/");
        write("proc/self/mountinfo", """
                36 27 0:32 / /sys/fs/cgroup rw - tmpfs tmpfs rw,mode=755
                37 36 0:33 / /sys/fs/cgroup/cpu,cpuacct rw - cgroup cgroup rw,cpu,cpuacct
                38 36 0:34 / /sys/fs/cgroup/cpuset rw - cgroup cgroup rw,cpuset
                39 36 0:35 / /sys/fs/cgroup/memory rw - cgroup cgroup rw,memory
                40 36 0:36 / /sys/fs/cgroup/unified rw - cgroup2 cgroup2 rw""");
        write("sys/fs/cgroup/cpu,cpuacct/c/cpu.cfs_quota_us", "150000");
        write("sys/fs/cgroup/cpu,cpuacct/c/cpu.cfs_period_us", "100000");
        write("sys/fs/cgroup/cpu,cpuacct/c/d/cpu.cfs_quota_us", "-1");
        write("sys/fs/cgroup/cpu,cpuacct/c/d/cpu.cfs_period_us", "100000");
        write("sys/fs/cgroup/memory/a/memory.limit_in_bytes", "2000");
        write("sys/fs/cgroup/memory/a/b/memory.limit_in_bytes", "9223372036854771712");

        assertThat(Cgroup.read(root)).isEqualTo(new Cgroup(1.5, 2000));
    }

    @Test
    void aContainerSeesItsOwnGroupAtTheTopOfTheMount() throws IOException {
        write("proc/self/cgroup", "4:memory:/docker/abc\n3:cpu:/docker/abcdef");
        write("proc/self/mountinfo", """
                37 36 0:33 /docker/abc /sys/fs/cgroup/cpu ro - cgroup cgroup rw,cpu
                39 36 0:35 /docker/abc /sys/fs/cgroup/memory ro - cgroup cgroup rw,memory""");
        write("sys/fs/cgroup/memory/memory.limit_in_bytes", "2000");
        write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "50000");
        write("sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000");

        assertThat(Cgroup.read(root)).isEqualTo(new Cgroup(POSITIVE_INFINITY, 2000));
    }

    @Test
    void aSystemWithoutGroupsHasNoLimits() {
        assertThat(Cgroup.read(root)).isEqualTo(new Cgroup(POSITIVE_INFINITY, POSITIVE_INFINITY));
    }

    private void write(String file, String text) throws IOException {
        Files.createDirectories(root.resolve(file).getParent());
        Files.writeString(root.resolve(file), text + "\n");
    }
}
