"""Dice notation, sheets and exports: text and files in, rules values out."""
