-- | One server's requests become a page of small tables.
module LogStats.Report (report) where

import qualified Data.ByteString.Char8 as B
import Data.List (intercalate)
import qualified Data.Map.Strict as Map
import Text.Printf (printf)

import LogStats.Geo (countryOf)
import LogStats.Parse (Request (..))
import LogStats.Stats (countBy, groupOn, percentiles, top)
import LogStats.Visitors (busiestClients, sessionLengths)

report :: [Request] -> String
report requests = unlines (concatMap ($ requests) [audience, content, latency])

audience :: [Request] -> [String]
audience requests = concatMap ($ requests) [clients, countries, browsers, visits]

clients, countries, browsers, visits :: [Request] -> [String]
clients = table "Busiest clients" dotted . busiestClients
countries = table "Countries" id . top 5 . countBy (countryOf . client)
browsers = table "Browsers" id . top 5 . countBy browser
visits = spread "Requests per visit" . sessionLengths

content :: [Request] -> [String]
content requests =
  pages "Popular pages" requests ++ pages "Broken pages" (filter ((>= 400) . status) requests)

pages :: String -> [Request] -> [String]
pages title = table title B.unpack . top 5 . countBy path

latency :: [Request] -> [String]
latency requests = spread "Milliseconds" (map millis requests) ++ slowestHours requests

slowestHours :: [Request] -> [String]
slowestHours requests = table "Slowest hours, by median" (printf "%02d:00") (top 3 medians)
  where
    medians =
      [ (hour, median)
      | (hour, served) <- Map.toList (groupOn ((`div` 3600) . second) requests)
      , (_, median) <- percentiles [50] (map millis served)
      ]

spread :: String -> [Int] -> [String]
spread title = table title (printf "p%d") . percentiles [50, 90, 99]

table :: String -> (key -> String) -> [(key, Int)] -> [String]
table title label rows = title : [printf "  %-24s %6d" (label key) value | (key, value) <- rows]

dotted :: Int -> String
dotted address = intercalate "." [show (address `div` 256 ^ n `mod` 256) | n <- [3, 2, 1, 0 :: Int]]
