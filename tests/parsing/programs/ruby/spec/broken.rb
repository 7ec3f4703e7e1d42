require "ledger"
