-- | The largest thing on the heap, and harmless: it is built once and never grows.
module Shop.Catalogue (Catalogue, loadCatalogue, quote) where

import Data.List (foldl')
import qualified Data.Map.Strict as Map

data Product = Product {price :: !Int, grams :: !Int}

type Catalogue = Map.Map Int Product

loadCatalogue :: Int -> Catalogue
loadCatalogue size = Map.fromList [(code, describe code) | code <- [0 .. size - 1]]

describe :: Int -> Product
describe code = Product {price = 99 + code * 37 `mod` 5000, grams = 50 + code `mod` 900}

-- | The price of a basket in cents, with postage.
quote :: Catalogue -> [Int] -> Int
quote catalogue = foldl' add 0
  where
    add total code = total + maybe 0 delivered (Map.lookup code catalogue)
    delivered item = price item + grams item `div` 10
