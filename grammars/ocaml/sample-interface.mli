(** A basket of items. *)

type t = private { owner : string }

val total : t -> Money.t
(** Adds up the prices. *)

val empty : t
(** Nothing in it. *)

module Taxed (P : Priced.S) : sig
  val price : P.t -> int
end

class counter : int -> object
  method next : int -> unit
end
