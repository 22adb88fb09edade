"A basket of items."
module Shop

using Dates, Base.Threads
using .Stock: reserve
import ..Money as M
import Base: show
include("item.jl")

const MAX_ITEMS = 50
verbose = false

abstract type Payment <: Any end
primitive type Cents 64 end
@enum Colour red green = 2

"""
What a customer has picked.
"""
Base.@kwdef mutable struct Cart{T} <: AbstractCart
    owner
    items::Vector{T} = T[]
    const id::Int
    Cart(owner) = new{Int}(owner, [], 0)
end

# Adds up the prices.
function total(cart::Cart{T}; tax = 0)::Int where {T}
    price(item) = item.cents
    subtotal = sum(price, cart.items)
    subtotal + tax
end

@inline total(::Nothing) = 0
Base.length(cart::Cart) = length(cart.items)
Base.:+(a::Cart, b::Cart) = merge(a, b)
a ⊕ b = a + b
(cart::Cart)(index) = cart.items[index]
double = x -> 2x
function refund end

macro logged(body)
    :(hidden() = $body)
end

end
