"""Turing machines"""
