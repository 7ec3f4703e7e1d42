"""JUnit and TestNG, as Maven and Gradle print them."""
