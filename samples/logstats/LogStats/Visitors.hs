-- | Who came, how often and for how long.
module LogStats.Visitors (busiestClients, sessionLengths) where

import Data.List (foldl')
import qualified Data.Map.Strict as Map

import LogStats.Parse (Request (..))
import LogStats.Stats (groupOn, top)

busiestClients :: [Request] -> [(Int, Int)]
busiestClients = top 5 . hitsPerClient

-- | The performance bug: every request searches a list of all the clients, then copies it.
hitsPerClient :: [Request] -> [(Int, Int)]
hitsPerClient = foldl' recordHit []

recordHit :: [(Int, Int)] -> Request -> [(Int, Int)]
recordHit hits request = setCount (client request) (lookupCount (client request) hits + 1) hits

lookupCount :: Int -> [(Int, Int)] -> Int
lookupCount address = maybe 0 id . lookup address

setCount :: Int -> Int -> [(Int, Int)] -> [(Int, Int)]
setCount address count [] = [(address, count)]
setCount address count (entry : rest)
  | fst entry == address = count `seq` (address, count) : rest
  | otherwise = (entry :) $! setCount address count rest

-- | The number of requests in each visit.
sessionLengths :: [Request] -> [Int]
sessionLengths = map length . concatMap sessions . Map.elems . groupOn client

-- | Split one client's requests wherever it was away for half an hour.
sessions :: [Request] -> [[Request]]
sessions = foldr extend []
  where
    extend request (visit@(next : _) : later)
      | second next - second request < 1800 = (request : visit) : later
    extend request later = [request] : later
