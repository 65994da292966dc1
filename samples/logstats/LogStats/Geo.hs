-- | Where an address is, according to a made-up registry.
module LogStats.Geo (countryOf) where

import Data.IntMap.Strict (IntMap)
import qualified Data.IntMap.Strict as IntMap
import Data.List (foldl')
import Text.Printf (printf)

countryOf :: Int -> String
countryOf address = maybe "unknown" snd (IntMap.lookupLE address networks)

-- | A CAF: built on first use, then shared.
networks :: IntMap String
networks = foldl' addNetwork IntMap.empty registry

addNetwork :: IntMap String -> String -> IntMap String
addNetwork table row = case words row of
  [start, country] -> IntMap.insert (readAddress start) country table
  _ -> table

readAddress :: String -> Int
readAddress = read

registry :: [String]
registry = map registryRow [0 .. 16383]

registryRow :: Int -> String
registryRow block = printf "0x%08x %s" (0x0a000000 + block * 1024) country
  where
    country = ["BR", "DE", "IN", "JP", "NG", "SE", "US"] !! (block * block `div` 5 `mod` 7)
