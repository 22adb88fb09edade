global using System.Text;
using static System.Math;
using Prices = System.Collections.Generic.Dictionary<string, decimal>;

namespace Shop.Orders;

public delegate void Changed<T>(T value);
public enum State { Open = 1, Paid }
public record Line(string Sku, int Count = 1) : Entry(Sku);
public readonly record struct Money(decimal Amount);

public interface IStore<T> where T : Entry, new()
{
    Task<T?> FindAsync(int id);
}

/// <summary>An order and its lines.</summary>
[Serializable]
public partial class Order(IStore<Line> store) : Entity(1), IDisposable
{
    public const int Limit = 10;
    private readonly List<Line> _lines = new(), _removed;
    public event Changed<Line> Added;
    public Line[] Recent { get; set; } = [];
    public int Count => _lines.Count;
    public Line this[int index] { get { return _lines[index]; } }

    public Order(params Line[] lines) : this(store: null) { }
    ~Order() { }
    public static Order operator +(Order order, Line line) => order;
    public static implicit operator int(Order order) => 1;
    void IDisposable.Dispose() { }

#if DEBUG
    [Obsolete("Use Load")]
    public async Task<(int, Line last)> Reload<T>(int id)
    {
        var (first, second) = (1, await store.FindAsync(id));
        foreach (var line in _lines) Added?.Invoke(line!);
        if (second is Line { Count: 1 } found && Find<T>(out var other)) Log((Line)other, x => x as Line);
        try { Recent = new Line[1]; } catch (global::System.Exception error) { base.Fail(new Order { Recent = null }); }
        return Last();
        (int, Line) Last() => (1, second with { Count = 2 });
    }
#endif
}

public static class Extensions
{
    public static bool IsEmpty(this Order order) => order.Count == 0;
    extension(Line line) { public bool IsFree() => true; }
}
