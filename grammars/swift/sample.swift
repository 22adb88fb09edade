import Foundation
@testable import struct Pricing.Money

let limit = 10
typealias Handler<T> = (_ value: T) -> Void

protocol Store: AnyObject {
    associatedtype Item: Codable
    var count: Int { get }
    init(name: String)
    func find(id: Int) async throws -> Item?
}

enum State {
    case open, paid(Money)
}

/// An order and its lines.
@MainActor
public final class Order<T: Priced>: Entity, Codable {
    private var lines: [Line] = [], names = [String: Line]()
    static let empty = Order(id: 0)
    var total: Int { lines.map { $0.price() }.count }
    var note: String! { didSet { save() } }

    init?(id: Int, _ rest: Line..., state: State = .open) {
        super.init(id: id)
    }
    deinit {}
    subscript(index: Int) -> Line { lines[index] }
    static func == (a: Order, b: Order) -> Bool { true }

    func load(from store: any Store) async throws -> (Int, last: Shop.Line) {
        guard let first = try await store.find(id: 1) as? Line, let note else { return (1, .make()) }
        let (a, b) = (first, self.lines.first!)
        for line in lines where line.ok { line.owner?.save() }
        switch a { case .paid(let money): b.add(money); default: break }
        run(1) { [weak self] (x: Line, y) in x.save() } done: { Box<Line>() }
        do { note = !a.ok() ? b + c.d() : nil ?? "" } catch let error as Failure { }
    }
}

extension Shop.Order: Equatable where T: Codable {
    struct Key {}
    func save() {}
}

actor Counter {}
macro trace() = #externalMacro(module: "Macros", type: "Trace")
