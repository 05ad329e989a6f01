package dev.sluice.bench;

/** A bar that only ever grows to the right, so that it reads the same on a terminal and in a file. */
public final class ProgressBar {
    private static final int WIDTH = 40;

    private final long total;
    private final long startNanos = System.nanoTime();
    private long done;
    private int drawn;

    @SuppressWarnings("SystemConsoleNull") // Up to JDK 21, the last that runs this, null means no terminal.
    public ProgressBar(String title, long total) {
        this.total = Math.max(1, total);
        System.out.printf("%-16s [", title);
        if (System.console() != null) {
            // On a terminal, show where the bar will end.
            System.out.print(".".repeat(WIDTH) + "]" + "\b".repeat(WIDTH + 1));
        }
        System.out.flush();
    }

    public void advance(long steps) {
        done += steps;
        drawTo((int) Math.min(WIDTH, WIDTH * done / total));
    }

    public void finish() {
        drawTo(WIDTH);
        System.out.printf("] %.0f s%n", (System.nanoTime() - startNanos) / 1e9);
    }

    private void drawTo(int width) {
        System.out.print("#".repeat(width - drawn));
        System.out.flush();
        drawn = width;
    }
}
