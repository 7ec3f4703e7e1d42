package shop;

public class Cart {
    static void open() {
        throw new IllegalStateException("ledger is locked");
    }

    public static void pay() {
        try {
            open();
        } catch (IllegalStateException error) {
            RuntimeException failure = new RuntimeException("payment failed", error);
            failure.addSuppressed(new IllegalArgumentException("could not close"));
            throw failure;
        }
    }
}
