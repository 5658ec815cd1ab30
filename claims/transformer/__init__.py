"""The minimal transformer"""
