-- | Counting and ranking.
module LogStats.Stats (countBy, groupOn, percentiles, top) where

import Data.List (sortOn)
import Data.Map.Strict (Map)
import qualified Data.Map.Strict as Map
import Data.Ord (Down (..))

countBy :: Ord key => (a -> key) -> [a] -> [(key, Int)]
countBy key items = Map.toList (Map.fromListWith (+) [(key item, 1) | item <- items])

-- | Each group keeps the order of the input.
groupOn :: Ord key => (a -> key) -> [a] -> Map key [a]
groupOn key items = Map.fromListWith (++) [(key item, [item]) | item <- reverse items]

-- | The highest counts, with ties in key order.
top :: Ord key => Int -> [(key, Int)] -> [(key, Int)]
top n = take n . sortOn (\(key, count) -> (Down count, key))

percentiles :: [Int] -> [Int] -> [(Int, Int)]
percentiles ranks values =
  [(rank, sorted !! ((length sorted - 1) * rank `div` 100)) | not (null sorted), rank <- ranks]
  where
    sorted = mergeSort values

mergeSort :: [Int] -> [Int]
mergeSort [] = []
mergeSort [x] = [x]
mergeSort xs = let (left, right) = halve xs in merge (mergeSort left) (mergeSort right)

halve :: [a] -> ([a], [a])
halve xs = splitAt (length xs `div` 2) xs

merge :: [Int] -> [Int] -> [Int]
merge [] ys = ys
merge xs [] = xs
merge (x : xs) (y : ys)
  | x <= y = x : merge xs (y : ys)
  | otherwise = y : merge (x : xs) ys
