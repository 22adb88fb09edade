defmodule Shop.Cart do
  @moduledoc "A basket of items."
  use GenServer
  alias Shop.{Item, Stock}
  alias __MODULE__.Line, as: Row
  import Enum, only: [map: 2]

  @max_items 50
  @type t :: %__MODULE__{items: [Item.t()]}
  @opaque tagged(a) :: {atom, a}
  @callback price(item :: Item.t()) :: integer

  defstruct [:owner, items: []]

  defmodule Line do
    defexception message: "bad line"
  end

  @doc """
  Adds up the prices.
  """
  @spec total(t) :: integer
  def total(%{items: []}), do: 0

  def total(%{items: items}) when is_list(items) do
    items |> map(&Item.price/1) |> Enum.sum()
  end

  def total(cart, tax), do: total(cart) + tax

  @impl true
  def init(state), do: {:ok, state}

  # Nothing in it.
  defp empty do
    :ets.new(Stock.table(), [])
  end

  def left <> right, do: {left, right}
  defguard is_full(count) when count >= @max_items
  defdelegate size(cart), to: Enum, as: :count

  defmacro __using__(_options) do
    quote do
      def cart?, do: true
    end
  end

  describe "total/1" do
    test "is zero when empty", %{cart: cart} do
      assert total(cart) == 0
    end
  end
end

defprotocol Shop.Priced do
  def price(thing)
end

defimpl Shop.Priced, for: Integer do
  def price(cents), do: cents
end
