package shop.stock;

import java.util.List;

/** Holds items. */
@Entity
public class Shelf<T> implements Counter {
    public static final int MAX_ITEMS = 100;
    private final List<T> items;

    public Shelf(List<T> items) {
        this.items = items;
    }

    @Override
    public int total() {
        return items.size();
    }

    int total(Unit unit) throws IllegalStateException {
        return unit == Unit.BOX ? total() / 12 : total();
    }

    enum Unit {
        PIECE,
        BOX
    }

    record Slot(int row, int column) {
        Slot {
            assert row >= 0;
        }
    }
}

interface Counter {
    int total();
}
