"""Research on its way to the public: activate, promote, withdraw."""
