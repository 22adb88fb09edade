//! A ring of readings.
const std = @import("std");
const Allocator = std.mem.Allocator;

/// The most readings that are kept.
pub const capacity: usize = 64;
var taken: u32 = 0;

pub const Error = error{ Empty, Full };

pub const Unit = enum(u8) {
    celsius,
    kelvin = 4,

    pub fn symbol(self: Unit) u8 {
        return if (self == .celsius) 'C' else 'K';
    }
};

/// One measurement.
pub const Reading = packed struct {
    value: f32 = 0,
    unit: Unit,

    pub const zero = Reading{ .unit = .kelvin };
};

const Event = union(enum) { read: Reading, reset };

pub fn Ring(comptime T: type) type {
    return struct {
        items: []T,

        pub fn init(
            allocator: Allocator,
        ) !@This() {
            const items = try allocator.alloc(T, capacity);
            return .{ .items = items };
        }
    };
}

extern fn sensor_read() f32;

test "a unit has a symbol" {
    try std.testing.expect(Unit.kelvin.symbol() == 'K');
}
