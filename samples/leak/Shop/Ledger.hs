-- | What the service remembers between orders. Both leaks are here.
module Shop.Ledger (Ledger, emptyLedger, record, summary) where

data Receipt = Receipt !Int !Int !Int

data Ledger = Ledger
  { takings :: Int -- ^ The thunk leak: the field is lazy, so every order adds a suspended sum.
  , recent :: ![Receipt] -- ^ The data leak: only the last few are shown, but all are kept.
  }

emptyLedger :: Ledger
emptyLedger = Ledger 0 []

-- Functions this small would be inlined, and then no profile could name them.
{-# NOINLINE record #-}
record :: Int -> Int -> Ledger -> Ledger
record number cents (Ledger total receipts) =
  Ledger (total + cents) (keepReceipt number cents receipts)

{-# NOINLINE keepReceipt #-}
keepReceipt :: Int -> Int -> [Receipt] -> [Receipt]
keepReceipt number cents receipts = receipt `seq` receipt : receipts
  where
    receipt = Receipt number cents (cents `div` 5)

summary :: Ledger -> String
summary ledger = unlines (show (takings ledger) : map line (take 3 (recent ledger)))
  where
    line (Receipt number cents tax) = unwords (map show [number, cents, tax])
