-- | A made-up access log. The same server number always gives the same text.
module LogStats.Generate (accessLog) where

import Control.Monad (replicateM)
import Control.Monad.Trans.State.Strict (State, evalState, state)
import Data.Bits (shiftR, xor)
import Data.ByteString.Char8 (ByteString)
import qualified Data.ByteString.Char8 as B
import Data.List (intercalate)
import Data.Word (Word64)

type Random = State Word64

accessLog :: Int -> Int -> [ByteString]
accessLog count server = map entry [0 .. count - 1]
  where
    entry n = evalState (logLine (n * 86400 `div` count)) (fromIntegral (server * count + n))

logLine :: Int -> Random ByteString
logLine second = do
  client <- skewed 1300
  path <- randomPath
  status <- oneOf (replicate 16 200 ++ [301, 304, 404, 500 :: Int])
  millis <- skewed 900
  pure $! B.pack $ unwords
    [showAddress client, showClock second, "GET", path, show status, show millis, userAgent client]

randomPath :: Random String
randomPath = do
  section <- oneOf ["blog", "docs", "shop", "api"]
  depth <- skewed 4
  topics <- replicateM depth (oneOf ["types", "monads", "lenses", "laziness", ".."])
  query <- oneOf ["", "", "?q=space%20leak&page=2", "?ref=news%2Fweekly"]
  pure (concatMap ('/' :) (section : topics) ++ query)

userAgent :: Int -> String
userAgent client = case client `mod` 7 of
  0 -> "Mozilla/5.0 (compatible; ExampleBot/2.1)"
  1 -> "curl/8.5.0"
  2 -> "Mozilla/5.0 (X11; Linux x86_64) Firefox/128.0"
  3 -> "Mozilla/5.0 (iPhone) Mobile Safari/604.1"
  _ -> "Mozilla/5.0 (Windows NT 10.0) Chrome/126.0 Safari/537.36"

showAddress :: Int -> String
showAddress client = intercalate "." (map show [10, client * 37 `mod` 256, client `div` 256, 1])

showClock :: Int -> String
showClock second =
  intercalate ":" (map twoDigits [second `div` 3600, second `div` 60 `mod` 60, second `mod` 60])

twoDigits :: Int -> String
twoDigits n = if n < 10 then '0' : show n else show n

oneOf :: [a] -> Random a
oneOf choices = (choices !!) <$> below (length choices)

-- | Small numbers come up most, as popular pages and regular visitors do.
skewed :: Int -> Random Int
skewed limit = below limit >>= below . succ

below :: Int -> Random Int
below limit = state $ \seed ->
  let next = scramble seed in (fromIntegral (next `shiftR` 1) `mod` limit, next)

scramble :: Word64 -> Word64
scramble seed = foldl stir (seed + 1) [30, 27, 31]
  where
    stir x bits = (x `xor` (x `shiftR` bits)) * 6364136223846793005
