package dev.sluice.testing.cluster;

import dev.sluice.testing.process.Ports;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Chooses a cluster's ports, and writes a Hadoop configuration folder for each of its daemons. */
final class HadoopSites {
    private final ClusterLayout layout;
    private final int nameNodePort;
    private final int transferPort;

    HadoopSites(ClusterLayout layout) throws IOException {
        this.layout = layout;
        this.nameNodePort = Ports.free();
        this.transferPort = Ports.free();
    }

    String uri() {
        return "hdfs://" + layout.hosts().get(0) + ":" + nameNodePort;
    }

    /** The same for every DataNode, as in production. */
    int transferPort() {
        return transferPort;
    }

    Map<String, String> clientSettings() {
        Map<String, String> settings = new TreeMap<>(layout.hdfsSettings());
        settings.put("fs.defaultFS", uri());
        settings.putIfAbsent("dfs.replication", Integer.toString(layout.hosts().size()));
        return settings;
    }

    Path writeNameNode() throws IOException {
        Path home = nameNodeHome();
        Map<String, String> settings = daemonSettings();
        settings.put("dfs.namenode.name.dir", storage(home));
        settings.put("dfs.namenode.http-address", layout.hosts().get(0) + ":0");
        settings.put("dfs.namenode.datanode.registration.ip-hostname-check", "false");
        settings.put("dfs.namenode.redundancy.considerLoad", "false");
        // Leaving safe mode then means that every DataNode has joined and reported its blocks.
        settings.put(
                "dfs.namenode.safemode.min.datanodes",
                Integer.toString(layout.hosts().size()));
        settings.put("dfs.namenode.safemode.extension", "0");
        return write(home, settings);
    }

    Path writeDataNode(int index) throws IOException {
        Path home = dataNodeHome(index);
        String host = layout.hosts().get(index);
        Map<String, String> settings = daemonSettings();
        settings.put("dfs.datanode.data.dir", storage(home));
        settings.put("dfs.datanode.hostname", host);
        settings.put("dfs.datanode.address", host + ":" + transferPort);
        settings.put("dfs.datanode.ipc.address", host + ":0");
        settings.put("dfs.datanode.http.address", host + ":0");
        // A background scan would spend CPU during measurements, and repair the replicas that tests damage.
        settings.put("dfs.datanode.scan.period.hours", "-1");
        settings.put("dfs.datanode.directoryscan.interval", "-1");
        settings.put("ipc.client.connect.retry.interval", "100");
        settings.put("ipc.client.connect.max.retries", "600");
        return write(home, settings);
    }

    Path nameNodeHome() {
        return layout.folder().resolve("namenode");
    }

    Path dataNodeHome(int index) {
        return layout.folder().resolve("datanode-" + index);
    }

    private Map<String, String> daemonSettings() {
        Map<String, String> settings = clientSettings();
        settings.put("dfs.block.access.token.enable", "true");
        // An engine that runs as the same user may act for others.
        String proxy = "hadoop.proxyuser." + System.getProperty("user.name");
        settings.put(proxy + ".hosts", "*");
        settings.put(proxy + ".users", "*");
        return settings;
    }

    private static String storage(Path home) {
        return home.toAbsolutePath().resolve("storage").toString();
    }

    private static Path write(Path home, Map<String, String> settings) throws IOException {
        Files.createDirectories(home);
        Map<String, String> core = new TreeMap<>(settings);
        core.keySet().removeIf(key -> key.startsWith("dfs."));
        Map<String, String> hdfs = new TreeMap<>(settings);
        hdfs.keySet().removeAll(core.keySet());
        writeSite(home.resolve("core-site.xml"), core);
        writeSite(home.resolve("hdfs-site.xml"), hdfs);
        return home;
    }

    private static void writeSite(Path file, Map<String, String> settings) throws IOException {
        try (Writer out = Files.newBufferedWriter(file)) {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out);
            xml.writeStartElement("configuration");
            for (Map.Entry<String, String> setting : settings.entrySet()) {
                xml.writeCharacters("\n");
                xml.writeStartElement("property");
                writeElement(xml, "name", setting.getKey());
                writeElement(xml, "value", setting.getValue());
                xml.writeEndElement();
            }
            xml.writeEndDocument();
            xml.flush();
        } catch (XMLStreamException e) {
            throw new IOException(e);
        }
    }

    private static void writeElement(XMLStreamWriter xml, String name, String text) throws XMLStreamException {
        xml.writeStartElement(name);
        xml.writeCharacters(text);
        xml.writeEndElement();
    }
}
