<?php
/** Bookings for a ferry. */

namespace Ferry\Booking;

use Ferry\Fleet\{Deck, Vessel as Ship};
use function Ferry\Money\round_fare;

const MAX_PARTY = 9;

interface Priced
{
    public function fare(): int;
}

trait Stamped
{
    private ?int $stampedAt = null;

    public function stamp(): static
    {
        $this->stampedAt = time();
        return $this;
    }
}

enum Cabin: string
{
    case Inside = 'inside';
    case Outside = 'outside';

    public function surcharge(): int
    {
        return $this === self::Outside ? 20 : 0;
    }
}

/** One party's crossing. */
#[Entity(table: 'tickets')]
final class Ticket extends Record implements Priced
{
    use Stamped;

    public const BASE_FARE = 35;
    protected static int $issued = 0, $voided = 0;

    public function __construct(
        private readonly Ship $ship,
        public Cabin $cabin = Cabin::Inside,
    ) {
    }

    #[\Override]
    public function fare(): int
    {
        return round_fare(self::BASE_FARE + $this->cabin->surcharge());
    }
}

function total(Priced ...$items): int
{
    return array_sum(array_map(fn (Priced $item) => $item->fare(), $items));
}
?>
<p><?= total() ?></p>
