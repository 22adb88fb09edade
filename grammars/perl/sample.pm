# Watering plans for a greenhouse.
package Greenhouse::Bed;

use strict;
use warnings;
use parent 'Greenhouse::Plot';
use List::Util qw(sum);
use constant LITRES_PER_CAN => 9;
use constant { DRY => 0, DAMP => 1 };

our $VERSION = '1.2';
my %thirst = (fern => 3, cactus => 0);

# Makes an empty bed.
sub new {
    my ($class, %args) = @_;
    return bless {%args}, $class;
}

sub cans ($self, $days = 1) {
    my $litres = sum map { $thirst{$_} } @{ $self->{plants} };
    return $days * $litres / LITRES_PER_CAN;
}

my $by_name = sub { $a->{name} cmp $b->{name} };

package Greenhouse::Vent;
use Moo;

has angle => (is => 'rw', default => 0);

sub shut { $_[0]->angle(0) }

class Greenhouse::Lamp {
    field $hours :param = 12;

    method dim($by) {
        $hours -= $by;
    }
}

1;

__END__

=head1 NAME

Greenhouse::Bed - a bed of plants

=cut
