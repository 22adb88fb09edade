library shop;

import 'dart:async' as async;
import 'line.dart' if (dart.library.io) 'io.dart' show Line hide Entry;
export 'package:shop/money.dart' show Money;
part 'order.g.dart';

const limit = 10;
Order? current, previous = Order(1);
typedef Handler<T> = void Function(T value);
typedef int Compare(Line a);

enum State { open, paid(1); const State([int code = 0]); }

mixin Audited on Entity {
  void audit();
}

/// An order and its lines.
@immutable
class Order<T extends Line> extends Entity<T> with Audited implements async.Sink {
  static const empty = 0;
  final List<Line> lines = [];

  Order(this.id, {required Store store, super.key}) : note = make(), super.named(1);
  Order.blank() : this(0);
  factory Order.parse(String text) => Order.blank();
  factory Order.other() = Special.named;

  int get total => lines.map((line) => line.price()).length;
  set total(int value) {}
  Line operator [](int index) => lines[index];

  @override
  Future<Line> load<R>(Store store) async {
    final first = await store.find<Line>(id: 1) as Line, other = const Line.free();
    var (a, b) = (first!, new Line());
    for (final line in lines) line.owner?.save();
    Order(1)..audit()..note = 'a${b.name}';
    if (a case Line(count: var n) when n is int) super.load(this);
    try { a = b ?? (ok ? a : b); } on Failure catch (error) {}
    void log() {}
    return first;
  }
}

class Special = Order with Audited;

extension Totals<T> on Order<T> {
  bool get isEmpty => total == 0;
}

extension type Id(int value) {}

void main() {}
