// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {Owned} from "./Owned.sol";

uint256 constant WEEK = 7 days;

type Seat is uint16;

function half(uint256 amount) pure returns (uint256) {
    return amount / 2;
}

interface IBoxOffice {
    event Sold(address indexed buyer, Seat seat);

    function buy(Seat seat) external payable;
}

library Prices {
    function withFee(uint256 price) internal pure returns (uint256) {
        return price + 1;
    }
}

/// @notice Sells the seats of one show.
contract BoxOffice is IBoxOffice, Owned {
    enum Phase { Open, Closed }

    struct Ticket {
        address holder;
        uint256 paid;
    }

    uint256 public constant PRICE = 1 ether;
    mapping(Seat => Ticket) private tickets;

    error Taken(Seat seat);

    modifier free(Seat seat) {
        if (tickets[seat].holder != address(0)) revert Taken(seat);
        _;
    }

    constructor(address owner) Owned(owner) {}

    receive() external payable {}

    fallback() external {}

    /** Buys a seat for the sender. */
    function buy(
        Seat seat
    ) external payable override free(seat) {
        tickets[seat] = Ticket(msg.sender, msg.value);
        emit Sold(msg.sender, seat);
    }
}
