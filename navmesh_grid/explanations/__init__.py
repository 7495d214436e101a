"""Why a body cannot get somewhere, in words for the game's author."""
