%% A basket of items.
-module(cart).
-behaviour(gen_server).
-include("shop.hrl").
-include_lib("kernel/include/logger.hrl").
-import(lists, [sum/1]).
-export([total/1, total/2]).

-define(MAX_ITEMS, 50).
-define(IS_FULL(Count), Count >= ?MAX_ITEMS).

-record(cart, {owner :: binary(),
               items = [] :: [item()]}).

-type item() :: {atom(), integer()}.
-opaque tagged(A) :: {atom(), A}.

-callback price(item()) -> integer().

%% Adds up the prices.
-spec total(#cart{}) -> integer().
total(#cart{items = []}) ->
    0;
total(#cart{items = Items}) when is_list(Items) ->
    sum(lists:map(fun item:price/1, Items)).

-doc "The same, with tax.".
total(Cart, Tax) ->
    total(Cart) + Tax.

-ifdef(TEST).
'empty cart'() -> #cart{}.
-endif.
