{-# LANGUAGE GADTs #-}
-- | A basket of items.
module Shop.Cart (Cart (..), total) where

import qualified Data.Map as Map
import Shop.Item

-- | What a customer has picked.
data Cart = Cart
  { owner, note :: String
  , items :: [Item]
  }
  deriving (Show)

data Payment = Cash | Card Int | Int :+ Int

data Term a where
  Number :: Int -> Term Int

newtype Cents = Cents {unCents :: Int}

type Prices = Map.Map String Cents

type family Element c

class Eq a => Priced a where
  type Unit a
  price :: a -> Int
  discount :: a -> Int
  discount _ = 0
  tax, fee :: a -> Int

instance Priced a => Priced (Maybe a) where
  price Nothing = 0
  price (Just a) = price a

-- | Adds up the prices.
total :: Cart -> Int
{-# INLINE total #-}
total (Cart _ _ []) = 0
total cart
  | otherwise = go (items cart)
  where
    go [] = 0
    go (x : xs) = price x + go xs
    unused = 1

-- | The most that fits.
maxItems :: Int
maxItems = 50

(<+>) :: Cents -> Cents -> Cents
Cents a <+> Cents b = Cents (a + b)

a `plus` b = a + b

pattern Free :: Cents
pattern Free = Cents 0

foreign import ccall "round" roundC :: Double -> Double
