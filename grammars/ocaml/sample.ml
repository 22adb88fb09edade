(** A basket of items. *)

open Stock
include Shop.Base
module Prices = Map.Make (String)

type payment = Cash | Card of int

type 'a cart = { owner : string; mutable items : 'a list }
and cents = int

exception Full of int

let max_items = 50

(** Adds up the prices. *)
let rec total cart =
  let add sum item = sum + Item.price item in
  let zero = 0 in
  List.fold_left add zero cart.items

and is_free = function [] -> true | _ -> false

let ( +$ ) (a : Money.t) b : cents = a + b
let low, high = (1, 9)
external round : float -> float = "caml_round"

module type PRICED = sig
  type t
  val price : t -> int
  val zero : t
end

module Taxed (P : PRICED) : PRICED = struct
  include P
  let price item = P.price item * 2
end

class counter start = object
  val mutable count = start
  method next step = count <- count + step
end

class type ticker = object
  method tick : unit
end

let () = print_int max_items
