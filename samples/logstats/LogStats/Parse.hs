-- | Log lines become requests.
module LogStats.Parse (Request (..), parseLog) where

import Control.DeepSeq (NFData (..))
import Data.ByteString.Char8 (ByteString)
import qualified Data.ByteString.Char8 as B
import Data.Char (chr, digitToInt, isDigit, isHexDigit, toLower)
import Data.List (find, foldl', isInfixOf)
import Data.Maybe (mapMaybe)

data Request = Request
  { client :: !Int
  , second :: !Int
  , path :: !ByteString
  , status :: !Int
  , millis :: !Int
  , browser :: !String
  }

instance NFData Request where
  rnf = rnf . browser

-- | Lines that do not parse are left out.
parseLog :: [ByteString] -> [Request]
parseLog = mapMaybe (parseLine . B.unpack)

parseLine :: String -> Maybe Request
parseLine line = case splitOn ' ' line of
  address : clock : _method : url : code : elapsed : agent ->
    Request <$> parseAddress address <*> parseClock clock <*> pure (parseUrl url)
      <*> number code <*> number elapsed <*> pure (parseAgent agent)
  _ -> Nothing

parseAddress :: String -> Maybe Int
parseAddress text = inBase 256 <$> mapM number (splitOn '.' text)

parseClock :: String -> Maybe Int
parseClock text = inBase 60 <$> mapM number (splitOn ':' text)

parseUrl :: String -> ByteString
parseUrl = B.pack . normalise . takeWhile (/= '?') . unescape

-- | Resolve each @..@ against the folder before it.
normalise :: String -> String
normalise url = '/' : concatMap (++ "/") (reverse (foldl' step [] (splitOn '/' url)))
  where
    step above "" = above
    step above ".." = drop 1 above
    step above name = name : above

unescape :: String -> String
unescape ('%' : high : low : rest)
  | all isHexDigit [high, low] = chr (inBase 16 (map digitToInt [high, low])) : unescape rest
unescape (c : rest) = c : unescape rest
unescape [] = []

parseAgent :: [String] -> String
parseAgent agent = maybe "other" id (find (mentions (lowercase (unwords agent))) known)
  where
    known = ["bot", "firefox", "chrome", "safari"]

mentions :: String -> String -> Bool
mentions text word = word `isInfixOf` text

lowercase :: String -> String
lowercase = map toLower

number :: String -> Maybe Int
number text
  | not (null text) && all isDigit text = Just (inBase 10 (map digitToInt text))
  | otherwise = Nothing

inBase :: Int -> [Int] -> Int
inBase base = foldl' (\total digit -> total * base + digit) 0

splitOn :: Char -> String -> [String]
splitOn separator text = case break (== separator) text of
  (field, _ : rest) -> field : splitOn separator rest
  (field, []) -> [field]
