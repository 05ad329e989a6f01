package dev.sluice.client.cost;

/** Counts the tasks of this JVM that are reading remote splits themselves, and so share its link. */
public final class RawReaders {
    private int count;

    public Seat newSeat() {
        return new Seat();
    }

    /** One task's place among them. */
    public final class Seat {
        private boolean taken;
        private boolean closed;

        private Seat() {}

        public boolean isTaken() {
            synchronized (RawReaders.this) {
                return taken;
            }
        }

        public int others() {
            synchronized (RawReaders.this) {
                return taken ? count - 1 : count;
            }
        }

        /** Fails if there are more readers by now, so that tasks that all saw an idle link do not all move to it. */
        public boolean takeBeside(int expectedOthers) {
            synchronized (RawReaders.this) {
                if (others() > expectedOthers) {
                    return false;
                }
                take();
                return true;
            }
        }

        public void take() {
            set(true);
        }

        public void leave() {
            set(false);
        }

        /** Leaves for good, since the task's other threads may still try to take it. */
        public void close() {
            synchronized (RawReaders.this) {
                closed = true;
                leave();
            }
        }

        private void set(boolean wanted) {
            synchronized (RawReaders.this) {
                int others = others();
                taken = wanted && !closed;
                count = taken ? others + 1 : others;
            }
        }
    }
}
